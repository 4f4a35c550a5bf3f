# shellcheck shell=bash
[[ ! -s $PHONE/foreground ]] ||
    echo "    topResumedActivity=ActivityRecord{5c1 u0 $(<"$PHONE/foreground")/.Main} t12}"
