name: Phasewing smoke tests
description: Plays a folder of levels and scenarios as tests, on a Linux runner.

inputs:
  paths:
    description: Levels, scenarios, folders and zips, one to a line
    required: true
  seeds:
    description: How many runs of random input each level gets
    default: "20"
  solve:
    description: Whether each level also needs a run without a hit
    default: "true"
  artifact:
    description: The name of the artefact with the page, the JUnit file and the failures
    default: smoke-results

runs:
  using: composite
  steps:
    # The game is built from the checkout that this action is in, which pins the rules.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../../.."
        echo "root=$PWD" >>"$GITHUB_OUTPUT"
        hash=$(find Cargo.* .cargo build.rs src assets levels shaders -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum)
        echo "key=phasewing-$ImageOS-$RUNNER_ARCH-${hash%% *}" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.source.outputs.root }}/target/release/phasewing
        key: ${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ steps.source.outputs.root }}
      env:
        RUSTUP_TOOLCHAIN: 1.95.0
        CARGO_TARGET_DIR: target
      run: |
        rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
        scripts/play --version
    # It is saved before the tests, so that a failure does not cost the next run a build.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.source.outputs.root }}/target/release/phasewing
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      env:
        ROOT: ${{ steps.source.outputs.root }}
        PHASEWING: ${{ steps.source.outputs.root }}/target/release/phasewing
        SMOKE_PATHS: ${{ inputs.paths }}
        SMOKE_SEEDS: ${{ inputs.seeds }}
        SMOKE_SOLVE: ${{ inputs.solve }}
        SMOKE_RESULTS: ${{ runner.temp }}/${{ inputs.artifact }}
      run: '"$ROOT/scripts/smoke-in-ci"'
    - if: ${{ !cancelled() }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/${{ inputs.artifact }}
