# shellcheck shell=bash
# Sourced by the scripts that compile for another platform.

# conda-forge has no wasm32 library for Rust 1.95, and a library suits only the compiler that built it.
SPARE_RUST=1.96.0
SPARE_TOOLCHAIN=${XDG_CACHE_HOME:-$HOME/.cache}/phasewing/rust-$SPARE_RUST

has_target() {
    compgen -G "$(rustc --print target-libdir --target "$1")/libstd-*.rlib" >/dev/null
}

# Makes `cargo ... --target $1` work in this shell: through rustup, or else with a toolchain from
# conda-forge, which then comes first on PATH.
need_target() {
    local target=$1 action=install
    has_target "$target" && return
    if [[ ! -x $SPARE_TOOLCHAIN/bin/rustc ]]; then
        action=create
        command -v rustup >/dev/null && RUSTUP_MAX_RETRIES=0 RUSTUP_DOWNLOAD_TIMEOUT=10 rustup target add "$target" >&2 &&
            has_target "$target" && return
    fi
    if [[ ! -d $SPARE_TOOLCHAIN/lib/rustlib/$target ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: Rust's library for $target is missing; install it, for example with rustup" >&2
            exit 2
        fi
        echo "Installing Rust $SPARE_RUST for $target in $SPARE_TOOLCHAIN" >&2
        # With no dependencies, which are a whole C toolchain: the system's own linker does.
        micromamba "$action" --yes --quiet --no-deps --prefix "$SPARE_TOOLCHAIN" --override-channels --channel conda-forge \
            "rust=$SPARE_RUST" "rust-std-$(rustc --print host-tuple)=$SPARE_RUST" "rust-std-$target=$SPARE_RUST" >&2
    fi
    export PATH=$SPARE_TOOLCHAIN/bin:$PATH
}
