# shellcheck shell=bash
[[ $1 == path && -d $PHONE/apps/$2 ]] && echo "package:$PHONE/apps/$2/command"
