# shellcheck shell=bash
echo NAME
ls "$PHONE/running"
cat "$PHONE/more-processes" 2>/dev/null
