#!/usr/bin/env bash
# scripts/try-installs.sh [tarball] [packages] [clone], by default all three:
# installs the last commit in each way, removes its sources, and profiles vkcube as `nobody`.
# It needs root. Each install goes into an overlay that only it sees, so the system stays as it is.
set -euo pipefail
script=$(realpath "$0")
checkout=${script%/scripts/*}
# shellcheck source=scripts/packages.sh
source "$checkout/scripts/packages.sh"

unpack() {
    tar -xf "$1"/passtime-*.tar.gz --strip-components=1
}

from_tarball() {
    unpack "$1"
    ./configure
    make -j"$(nproc)" install
}

from_packages() {
    unpack "$1"
    dpkg-buildpackage --no-sign
    lintian --fail-on error,warning ../*.changes
    # A lab machine's package stands alone, and is of this version.
    dpkg --install ../passtime-agent_*.deb
    [[ $(passtime-agent --version) == *" $(dpkg-parsechangelog --show-field Version),"* ]]
    dpkg --install ../passtime_*.deb
}

from_clone() {
    git clone "file://$checkout" .
    ./quickstart
    make -C build install
}

as_nobody() {
    setpriv --reuid=nobody --regid=nogroup --clear-groups \
        env -i -C "$home" HOME="$home" PATH=/usr/local/bin:/usr/bin:/bin "$@"
}

# try WAY WORK, in a mount namespace of its own.
try() {
    local way=$1 work=$2 folder
    local place=$work/$way
    local home=$place/home
    for folder in etc usr var; do
        mkdir -p "$place/$folder"/{upper,work}
        mount -t overlay overlay "/$folder" \
            -o "lowerdir=/$folder,upperdir=$place/$folder/upper,workdir=$place/$folder/work"
    done
    if command -v passtime passtime-agent; then
        echo "That is installed already, and could hide a fault; remove it first"
        return 1
    fi
    mkdir -p "$place/made/source"
    cd "$place/made/source"
    "from_$way" "$work"
    cd /
    rm -rf "$place/made"
    mount -t tmpfs tmpfs "$checkout"

    install -d -o nobody "$home"
    as_nobody passtime frame --loops 4 --format json -- vkcube >"$place/report.json"
    jq -e '.complete and .frame.total.mean > 0 and
        [.stages[].counters.input_vertices.mean] == [36]' "$place/report.json"
    as_nobody man -w passtime passtime-agent
}

if [[ ${1:-} == --inside ]]; then
    try "${@:2}"
    exit
fi
(($# > 0)) || set -- tarball packages clone
if ((EUID != 0)) || [[ ! "$* " =~ ^((tarball|packages|clone)\ )+$ ]]; then
    sed -n '2,4s/^# //p' "$script" >&2
    exit 2
fi
install_packages "${build_packages[@]}" "${run_packages[@]}" "${release_packages[@]}"

work=$(mktemp -d)
trap 'status=$?; ((status == 0)) || tail -n 40 "$work/log"; rm -rf "$work"' EXIT
chmod 755 "$work"
{
    git clone "$checkout" "$work/dist"
    (cd "$work/dist" && autoreconf --install && ./configure && make dist)
    mv "$work"/dist/passtime-*.tar.gz "$work"
    rm -rf "$work/dist"
} >"$work/log" 2>&1
for way; do
    unshare --mount "$script" --inside "$way" "$work" >"$work/log" 2>&1
    echo "Installed from the $way, passtime profiles vkcube"
done
