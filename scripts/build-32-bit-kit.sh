#!/usr/bin/env bash
# On Debian for x86-64, after ./quickstart: builds the kit for 32-bit apps in build/i686-linux-gnu/.
# Arguments go to configure.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
if [[ $(dpkg --print-foreign-architectures) != *i386* ]]; then
    echo "Run this as root, then try again: dpkg --add-architecture i386" >&2
    exit 1
fi
install_packages "${kit32_packages[@]}"

# Installing it would remove the 64-bit package of that name.
msgpack=$PWD/build/i686-linux-gnu/msgpack suite=$(debian_suite)
scripts/unpack-packages.sh "$msgpack" "$suite" \
    "$([[ $suite == bookworm ]] && echo libmsgpack-dev || echo libmsgpack-c-dev):i386"
archive=$(basename "$msgpack"/usr/lib/i386-linux-gnu/libmsgpack*.a .a)

mapfile -t vulkan < <(vulkan_arguments)
cd build/i686-linux-gnu
../../configure --quiet --host=i686-linux-gnu "${vulkan[@]}" CFLAGS="-O2 -Wno-psabi" \
    MSGPACK_CFLAGS="-I$msgpack/usr/include -I$msgpack/usr/include/i386-linux-gnu" \
    MSGPACK_LIBS="-L$msgpack/usr/lib/i386-linux-gnu -l${archive#lib}" "$@"
make --silent -j"$(nproc)"
