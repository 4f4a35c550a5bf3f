# shellcheck shell=bash
log_line I "$2" "${*:3}"
