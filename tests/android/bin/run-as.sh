# shellcheck shell=bash
is_debuggable "$1" || { echo "run-as: package not debuggable: $1" >&2 && exit 1; }
cd "$PHONE/data/app-data/$1" && exec "${@:2}"
