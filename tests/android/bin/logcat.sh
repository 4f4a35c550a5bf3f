# shellcheck shell=bash
echo "--------- beginning of main"
exec tail -n 100 -s 0.05 --pid="$PPID" -f "$PHONE/log"
