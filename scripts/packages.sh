# The Debian packages that passtime needs, and a way to install those that are missing.
# A|B is the first of those that the system offers. A? is left out where it does not offer A.
# shellcheck shell=bash disable=SC2034

build_packages=(gcc libc6-dev make autoconf automake pkgconf python3 glslang-tools libvulkan-dev
    libprotobuf-c-dev protobuf-c-compiler
    libxcb1-dev libegl-dev libgles-dev libdw-dev
    libusb-1.0-0-dev libssl-dev
    'libmsgpack-c-dev|libmsgpack-dev' libyaml-dev libjansson-dev libutf8proc-dev libncurses-dev
    libsixel-dev libpng-dev libzstd-dev liblz4-dev zlib1g-dev)
run_packages=(mesa-vulkan-drivers libgl1-mesa-dri libegl1 xvfb vulkan-tools spirv-cross
    'gfxreconstruct?')
test_packages=('librenderdoc?' 'python3-renderdoc?' 'mesa-drm-shim?'
    libcmocka-dev vulkan-validationlayers 'vkd3d-demos?' glmark2-x11 jq tmux ncurses-term
    bash-completion zsh groff-base weston
    locales procps openssh-server openssh-client adb iproute2 libumockdev-dev umockdev)
sanitizer_packages=(clang libclang-rt-dev llvm)
release_packages=(build-essential debhelper fakeroot lintian git jq man-db libcmocka-dev)
lint_packages=(clang-format clang-tidy shellcheck black flake8 mypy
    eslint node-{chalk,js-yaml,strip-ansi,text-table})
browser_packages=(chromium) # large, so only the CI installs it; without it, the test of pages skips
kit32_packages=(gcc-i686-linux-gnu libc6-dev:i386 pkgconf:i386 mesa-vulkan-drivers:i386
    lib{zstd,lz4,vulkan,xcb1,egl,gles}-dev:i386 zlib1g-dev:i386)
engine_packages=(godot blender glmark2-x11 jq)

# Such as bookworm, for Debian 12.
debian_suite() {
    sed -n 's/^VERSION_CODENAME=//p' /etc/os-release 2>/dev/null || true
}

is_installed() {
    local architecture=${1#*:}
    [[ $1 == *:* ]] || architecture="($(dpkg --print-architecture)|all)"
    [[ $(dpkg-query --show --showformat ' ${db:Status-Status}:${Architecture}' "$1" 2>/dev/null) =~ \
        \ installed:$architecture ]]
}

is_offered() {
    [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]
}

# missing_packages ENTRY...: prints what is to be installed for them.
missing_packages() {
    local entry choices package offered
    for entry; do
        IFS='|' read -ra choices <<<"${entry%\?}"
        for package in "${choices[@]}"; do
            ! is_installed "$package" || continue 2
        done
        offered=$entry
        if [[ $entry == *[\|?]* ]]; then
            offered=""
            for package in "${choices[@]}"; do
                [[ $offered ]] || ! is_offered "$package" || offered=$package
            done
        fi
        [[ $offered || $entry == *\? ]] || offered=${choices[0]}
        [[ ! $offered ]] || echo "$offered"
    done
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build fails, install its equivalents of: $*" >&2
        return
    fi
    local missing as_root=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Install these as root, then try again: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    # What is offered is known only after this.
    "${as_root[@]}" apt-get update -qq >&2
    mapfile -t missing < <(missing_packages "$@")
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The agent is copied to newer machines, whose apps use commands that Debian 12's Vulkan headers
# lack. So there this prints configure's arguments for the newest that Debian has, one a line.
vulkan_arguments() {
    local suite folder
    [[ $(debian_suite) == bookworm ]] || return 0
    for suite in sid trixie; do
        folder=${XDG_CACHE_HOME:-$HOME/.cache}/passtime-build/vulkan-$suite
        "$(dirname "${BASH_SOURCE[0]}")/unpack-packages.sh" "$folder" $suite libvulkan-dev >&2 || continue
        echo "CPPFLAGS=${CPPFLAGS:+$CPPFLAGS }-I$folder/usr/include"
        echo "VULKAN_REGISTRY=$folder/usr/share/vulkan/registry/vk.xml"
        return
    done
    echo "Newer Vulkan headers could not be fetched, so this system's are used" >&2
}
