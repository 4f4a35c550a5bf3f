# shellcheck shell=bash
file=$PHONE/settings/$3
case $1-$2 in
get-global) [[ -e $file ]] && echo "$(<"$file")" || echo null ;;
put-global) printf %s "$4" >"$file" ;;
delete-global) rm -f "$file" && echo "Deleted 1 rows" ;;
*) exit 255 ;;
esac
