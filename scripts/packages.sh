# The Debian 12 packages that passtime needs, and a way to install those that are missing.
# shellcheck shell=bash disable=SC2034

build_packages=(gcc libc6-dev make autoconf automake pkg-config glslang-tools libvulkan-dev
    libprotobuf-c-dev protobuf-c-compiler
    libxcb1-dev libegl-dev libgles-dev
    libusb-1.0-0-dev libssl-dev
    libmsgpack-dev libyaml-dev libjansson-dev libutf8proc-dev libncurses-dev
    libsixel-dev libpng-dev libzstd-dev liblz4-dev zlib1g-dev)
run_packages=(gfxreconstruct mesa-vulkan-drivers libgl1-mesa-dri libegl1 libxcb-xtest0 xvfb
    vulkan-tools)
test_packages=(librenderdoc python3 python3-renderdoc
    libcmocka-dev vulkan-validationlayers vkd3d-demos glmark2-x11 jq tmux ncurses-term
    bash-completion zsh groff-base
    locales procps openssh-server openssh-client adb iproute2 libumockdev-dev umockdev)
sanitizer_packages=(clang libclang-rt-dev llvm)
release_packages=(build-essential debhelper fakeroot lintian git jq man-db libcmocka-dev)
lint_packages=(clang-format clang-tidy shellcheck)

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build fails, install its equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
            grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Install these as root, then try again: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}
