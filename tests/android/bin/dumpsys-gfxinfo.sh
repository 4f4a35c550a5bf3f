# shellcheck shell=bash disable=SC2154
pidof "${1%:*}" >/dev/null || { echo "No process found for: $1" && exit; }
exec python3 -B "$helpers/gfxinfo.py" "$1"
