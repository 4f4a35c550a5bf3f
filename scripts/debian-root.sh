#!/usr/bin/env bash
# debian-root.sh SUITE ROOT COMMAND...: runs COMMAND in a Debian system of that suite (trixie is 13,
# sid is unstable), which is made in the folder ROOT on first use. The files that git does not ignore
# are copied to its /passtime first, and COMMAND starts there. It needs root.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
if (($# < 3 || EUID != 0)); then
    sed -n '2,4s/^# //p' scripts/debian-root.sh >&2
    exit 2
fi
suite=$1 root=$2
shift 2

if [[ ! -e $root/usr/bin/apt-get ]]; then
    install_packages mmdebstrap
    mkdir -p "$root"
    # The new system treats the mirror as this one does.
    option=$(apt-config dump Acquire::Check-Valid-Until)
    mmdebstrap --quiet --mode=root --variant=apt \
        ${option:+"--aptopt=$option"} "$suite" "$root" >&2
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
fi
mkdir -p "$root/passtime"
git ls-files -z --cached --others --exclude-standard |
    tar --create --null --ignore-failed-read --files-from=- | tar --extract -C "$root/passtime"

# The mounts end with the command, so ROOT can then be removed like any folder.
# shellcheck disable=SC2016
exec unshare --mount bash -ec 'root=$1; shift
    mount -t proc proc "$root/proc"
    for folder in dev sys; do mount --rbind "/$folder" "$root/$folder"; done
    exec chroot "$root" "$@"' - "$root" \
    env -i -C /passtime HOME=/root LANG=C.UTF-8 TERM="${TERM:-xterm}" \
    PATH=/usr/local/bin:/usr/sbin:/usr/bin:/usr/games "$@"
