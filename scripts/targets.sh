# shellcheck shell=bash
# The scripts that compile for another platform source this file to install the Rust target.

# The toolchain to fall back on without rustup. It is newer than Rust 1.95 because conda-forge has
# no wasm32 standard library for that version, and a library suits only the compiler that built it.
FALLBACK_RUST=1.96.0
FALLBACK_TOOLCHAIN=${XDG_CACHE_HOME:-$HOME/.cache}/phasewing/rust-$FALLBACK_RUST

has_target() {
    compgen -G "$(rustc --print target-libdir --target "$1")/libstd-*.rlib" >/dev/null
}

# Makes `cargo ... --target $1` work in this shell: through rustup, or else with a toolchain from
# conda-forge, which then comes first on PATH.
need_target() {
    local target=$1 action=install
    has_target "$target" && return
    if [[ ! -x $FALLBACK_TOOLCHAIN/bin/rustc ]]; then
        action=create
        command -v rustup >/dev/null &&
            RUSTUP_MAX_RETRIES=0 RUSTUP_DOWNLOAD_TIMEOUT=10 rustup target add "$target" >&2 &&
            has_target "$target" && return
    fi
    if [[ ! -d $FALLBACK_TOOLCHAIN/lib/rustlib/$target ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "error: Rust's library for $target is missing;" \
                "install it, for example with rustup" >&2
            exit 2
        fi
        echo "Installing Rust $FALLBACK_RUST for $target in $FALLBACK_TOOLCHAIN" >&2
        # The dependencies are left out: they are a whole C toolchain, and the system's will do.
        micromamba "$action" --yes --quiet --no-deps --prefix "$FALLBACK_TOOLCHAIN" \
            --override-channels --channel conda-forge "rust=$FALLBACK_RUST" \
            "rust-std-$(rustc --print host-tuple)=$FALLBACK_RUST" \
            "rust-std-$target=$FALLBACK_RUST" >&2
    fi
    export PATH=$FALLBACK_TOOLCHAIN/bin:$PATH
}
