#!/usr/bin/env bash
# Unpacks Debian's adbd, from bookworm-backports, into the folder given. It is never installed: that
# would start a root shell for anyone on the network.
set -euo pipefail
folder=$1
[[ ! -x $folder/usr/sbin/adbd ]] || exit 0
draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
cd "$draft"
mkdir -p lists/partial cache root
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' |
    awk '$1 == "bookworm" && !found++ { print $2 }')
for suite in bookworm bookworm-backports; do
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
done >sources.list
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$draft/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$draft/lists" -o "Dir::Cache=$draft/cache" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" download -t bookworm-backports adbd android-lib{base,boringssl,cutils,log} \
    libprotobuf32 libbrotli1
for package in *.deb; do
    dpkg --extract "$package" root
done
mkdir -p "$(dirname "$folder")"
rm -rf "$folder"
mv root "$folder"
