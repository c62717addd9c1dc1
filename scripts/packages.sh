# shellcheck shell=bash
# The other scripts source this file to install the system packages that they need. Packages go by
# their Debian names.

# shellcheck disable=SC2034 # The scripts that source this file use these lists.
{
    TO_BUILD=(gcc libc6-dev pkg-config libasound2-dev libudev-dev)
    TO_DRAW=(libgl1 libgl1-mesa-dri libglx-mesa0 libx11-6 libxi6 libxkbcommon0)
    WITHOUT_DISPLAY=(xvfb xauth)
}

is_installed() {
    if command -v apt-get >/dev/null; then
        [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) \
            == installed* ]]
        return
    fi
    # Other distributions name their packages differently, so this looks for what each provides.
    case $1 in
        gcc) command -v cc ;;
        xvfb) command -v Xvfb ;;
        x11-xkb-utils) command -v setxkbmap ;;
        pulseaudio-utils) command -v parec ;;
        imagemagick) command -v import ;;
        glslang-tools) command -v glslangValidator ;;
        libasound2-dev) pkg-config --exists alsa ;;
        libudev-dev) pkg-config --exists libudev ;;
        lib*) true ;;
        *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# Checks that Rust is there, and installs the packages that a build or its tests need.
need_packages() {
    if ! command -v cargo >/dev/null; then
        echo "error: cargo was not found; install Rust 1.95 or later, for example with rustup" >&2
        exit 2
    fi
    install_packages "$@"
}

# Installs whichever of its arguments are missing. With no apt, it names them and stops.
install_packages() {
    [[ $(uname) == Linux ]] || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "error: install your distribution's equivalents of these Debian packages:" \
            "${missing[*]}" >&2
        exit 2
    fi
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One dead source in apt's list makes the update fail, but the install may still work.
    "${as_root[@]}" apt-get update -qq >&2 || true
    if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >&2; then
        echo "error: these packages could not be installed: ${missing[*]}" >&2
        exit 2
    fi
}
