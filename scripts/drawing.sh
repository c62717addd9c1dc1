# shellcheck shell=bash
# Sourced by the scripts that make pictures. It gives them a display, $PHASEWING and a $scratch folder.

if [[ $OSTYPE == linux* && -z ${DISPLAY:-} ]]; then
    exec xvfb-run -a "scripts/$(basename "$0")"
fi
if [[ -z ${PHASEWING:-} ]]; then
    cargo build
    PHASEWING=target/debug/phasewing
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
