#!/usr/bin/env bash
# build-android-kit.sh COMPILER FOLDER [ARGS...]: builds the layer and the sample for Android in
# FOLDER, with the compiler that find-ndk.sh printed. Further arguments go to configure.
set -euo pipefail
top=$(realpath "$(dirname "$0")/..")
# shellcheck source=scripts/packages.sh
source "$top/scripts/packages.sh"
compiler=$1 tools=${1%/*}
triple=$(basename "$compiler" 29-clang)
[[ ! ${MSGPACK_SOURCE:-} ]] || MSGPACK_SOURCE=$(realpath -m "$MSGPACK_SOURCE")
mkdir -p "$2"
cd "$2"

find_msgpack() {
    msgpack=${MSGPACK_SOURCE:-${XDG_CACHE_HOME:-$HOME/.cache}/passtime-build/msgpack-c}
    [[ ${MSGPACK_SOURCE:-} ]] || ! command -v apt-get >/dev/null ||
        "$top/scripts/unpack-packages.sh" "$msgpack" trixie source:msgpack-c >&2 || true
    [[ ! -e $msgpack/src/unpack.c ]] || return 0
    echo "The source of msgpack-c is not in $msgpack. Unpack a release of the C library from" \
        "https://github.com/msgpack/msgpack-c/releases and set MSGPACK_SOURCE to its folder." >&2
    exit 1
}

# Its own build only fills in the byte order, and every Android is little-endian.
build_msgpack() {
    local file
    mkdir -p msgpack/msgpack
    for file in sysdep pack_template; do
        sed 's/@MSGPACK_ENDIAN_BIG_BYTE@/0/; s/@MSGPACK_ENDIAN_LITTLE_BYTE@/1/' \
            "$msgpack/cmake/$file.h.in" >msgpack/msgpack/$file.h
    done
    cp -R "$msgpack/include/." msgpack
    (cd msgpack && "$compiler" -c -w -O2 -fPIC -I. -Imsgpack "$msgpack"/src/*.c &&
        "$tools/llvm-ar" rcs libmsgpack-c.a ./*.o)
}

# The NDK has Vulkan's headers without their vk.xml. This machine's come with one, but the rest of
# its headers must stay out of sight.
find_vulkan() {
    local root
    registry=${VULKAN_SDK:+$VULKAN_SDK/share/vulkan/registry/vk.xml}
    registry=${registry:-$(vulkan_arguments | sed -n 's/^VULKAN_REGISTRY=//p')}
    registry=${registry:-/usr/share/vulkan/registry/vk.xml}
    root=${registry%/share/*}
    if [[ ! -e $registry || ! -e $root/include/vulkan/vk_layer.h ]]; then
        echo "Vulkan's headers and vk.xml are not in $root. Install them (on Debian:" \
            "libvulkan-dev), or set VULKAN_SDK." >&2
        exit 1
    fi
    mkdir -p headers
    ln -sf "$root"/include/{vulkan,vk_video} headers
}

find_msgpack
find_vulkan
[[ -e msgpack/libmsgpack-c.a ]] || build_msgpack
# Configure splits CC at spaces, which a folder of Android Studio may have.
PATH=$tools:$PATH "$top/configure" --quiet --host="$triple" CC="${compiler##*/}" AR=llvm-ar \
    RANLIB=llvm-ranlib CPPFLAGS=-Iheaders VULKAN_REGISTRY="$registry" \
    MSGPACK_CFLAGS="-isystem msgpack" MSGPACK_LIBS="-Lmsgpack -lmsgpack-c" "${@:3}"
PATH=$tools:$PATH make --silent --no-print-directory -j"$(nproc)"
