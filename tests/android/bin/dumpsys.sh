# shellcheck shell=bash
# Each service is a script of its own.
command -v "dumpsys-$1" >/dev/null && exec "dumpsys-$1" "${@:2}"
echo "Can't find service: $1" >&2
