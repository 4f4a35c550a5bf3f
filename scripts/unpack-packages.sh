#!/usr/bin/env bash
# unpack-packages.sh FOLDER SUITE PACKAGE...: unpacks those packages of a Debian suite into FOLDER,
# unless that exists. They come from this system's mirror, and nothing is installed. For
# source:PACKAGE, it unpacks the source as its authors released it.
set -euo pipefail
folder=$(realpath -m "$1") suite=$2
shift 2
[[ ! -d $folder ]] || exit 0
mkdir -p "$(dirname "$folder")"
draft=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$draft"' EXIT
cd "$draft"
mkdir -p lists/partial cache root

# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
kind=deb
[[ $1 != source:* ]] || kind=deb-src
for name in $(printf '%s\n' "${suite%-backports}" "$suite" | uniq); do
    echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $name main"
done >sources.list
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$draft/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$draft/lists" -o "Dir::Cache=$draft/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
if [[ $kind == deb ]]; then
    "${apt[@]}" download -t "$suite" "$@"
    for package in *.deb; do
        dpkg --extract "$package" root
    done
else
    "${apt[@]}" source --download-only --only-source "${1#source:}"
    tar --extract --no-same-owner --strip-components=1 --directory=root --file ./*.orig.tar.*
fi
mv root "$folder"
