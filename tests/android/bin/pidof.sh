# shellcheck shell=bash
pid=$(cat "$PHONE/running/$1" 2>/dev/null) && grep -qs ') [^Z]' "/proc/$pid/stat" && echo "$pid"
