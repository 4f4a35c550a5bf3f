#!/usr/bin/env bash
# Unpacks Debian's adbd into the folder given. It is never installed: that would start a root shell
# for anyone on the network.
set -euo pipefail
# shellcheck source=scripts/packages.sh
source "$(dirname "$0")/packages.sh"
suite=$(debian_suite) protobuf=libprotobuf32t64
[[ $suite != bookworm ]] || suite=bookworm-backports protobuf=libprotobuf32
exec "$(dirname "$0")/unpack-packages.sh" "$1" "$suite" adbd android-lib{base,boringssl,cutils,log} \
    "$protobuf" libbrotli1
