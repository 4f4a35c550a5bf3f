#!/usr/bin/env bash
# run.sh ARCHIVE ROOT: tries the archive of `make portable` in a bare Debian 13, which is made in the
# folder ROOT and gets only Vulkan's loader and Mesa's drivers. It needs root.
set -euo pipefail
archive=$(realpath "$1") root=$2
cd "$(dirname "$0")/../.."
inside=(scripts/debian-root.sh trixie "$root")

"${inside[@]}" bash -c 'source scripts/packages.sh && install_packages libvulkan1 mesa-vulkan-drivers'
cp "$archive" "$root/tmp/portable.tar.gz"
unshare --net "${inside[@]}" setpriv --reuid=nobody --regid=nogroup --clear-groups \
    bash tests/portable/inside.sh /tmp/portable.tar.gz
rm "$root/tmp/portable.tar.gz"
