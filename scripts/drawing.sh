# shellcheck shell=bash
# The scripts that make pictures source this file. It gives them a display, a binary in $PHASEWING,
# and a temporary folder in $scratch.

# With no display, the calling script is started again under Xvfb.
if [[ $OSTYPE == linux* && -z ${DISPLAY:-} ]]; then
    exec xvfb-run -a "scripts/$(basename "$0")"
fi
if [[ -z ${PHASEWING:-} ]]; then
    cargo build
    PHASEWING=target/debug/phasewing
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
