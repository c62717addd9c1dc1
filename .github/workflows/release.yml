# A tag such as v0.1.0 drafts a release with an archive for each platform. Started by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old container, because a binary needs a glibc at least as new as the one that it was linked with.
          - { platform: linux-x86_64, runner: ubuntu-latest, container: "buildpack-deps:jammy", built: target/release/phasewing }
          - { platform: macos-arm64, runner: macos-latest, built: target/release/phasewing }
          - { platform: windows-x86_64, runner: windows-latest, built: target/release/phasewing.exe }
          - { platform: web, runner: ubuntu-latest, built: target/web }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      PLATFORM: ${{ matrix.platform }}
      BUILT: ${{ matrix.built }}
      # So that a player needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - name: Install rustup in the container
        if: matrix.container
        run: |
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Build for the web
        if: matrix.platform == 'web'
        run: scripts/build-web
      - name: Build
        if: matrix.platform != 'web'
        run: scripts/play --version
      - name: Play the stages and the scenarios, and verify a run that was recorded on Linux
        if: matrix.platform != 'web'
        run: |
          "$BUILT" smoke
          "$BUILT" smoke tests/scenarios
          "$BUILT" replay --verify "$(printf '%s\n' tests/samples/replays/rules-*.replay | sort -V | tail -n 1)"
      - run: scripts/pack "$PLATFORM" "$BUILT"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/dist/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum phasewing-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes phasewing-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
