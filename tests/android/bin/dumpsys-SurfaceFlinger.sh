# shellcheck shell=bash disable=SC2154
# $PHONE/layers has the list.
if [[ $1 == --list ]]; then
    echo 'StatusBar#1'
    cat "$PHONE/layers" 2>/dev/null
elif (($# == 1)); then
    echo 11111111
else
    exec python3 -B "$helpers/surfaces.py" "$2"
fi
