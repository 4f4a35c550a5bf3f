# shellcheck shell=bash
printf '%s\n' "$(property "$1")"
