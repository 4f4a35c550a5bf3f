# shellcheck shell=bash
[[ $1 == path && -d $PHONE/apps/$2 ]] && echo "package:/data/app/$2-1/base.apk"
