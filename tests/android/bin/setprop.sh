# shellcheck shell=bash
((${#2} < 92)) || { echo "Failed to set property '$1' to '$2'" >&2 && exit 1; }
printf %s "$2" >"$PHONE/props/$1"
