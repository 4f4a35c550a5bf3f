# shellcheck shell=bash disable=SC2154
exec python3 -B "$helpers/perfetto.py" "$@"
