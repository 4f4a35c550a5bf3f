# shellcheck shell=bash
shopt -s nullglob
[[ $1 == -f ]] && apps=("$PHONE"/apps/*/) || apps=("$PHONE/apps/$1"*/)
((${#apps[@]})) || { echo "Unable to find package: $1" && exit; }
printf 'Activity Resolver Table:\n  Non-Data Actions:\n      android.intent.action.MAIN:\n'
for app in "${apps[@]}"; do
    printf '        5d3a1c7 %s/.Main filter 8e2f0a1\n' "$(basename "$app")"
    printf '          %s\n' 'Action: "android.intent.action.MAIN"' \
        'Category: "android.intent.category.LAUNCHER"'
done
printf '\nPackages:\n'
for app in "${apps[@]}"; do
    printf '  Package [%s] (1b9c2d4):\n    userId=10123\n' "$(basename "$app")"
    printf '    flags=[ %s HAS_CODE ]\n' "$(<"$app/flags")"
done
