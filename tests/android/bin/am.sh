# shellcheck shell=bash
stop() {
    local pid
    pid=$(cat "$PHONE/running/$1" 2>/dev/null) || return 0
    kill -KILL -- "-$pid" "$pid" 2>/dev/null
    while grep -qs ') [^Z]' "/proc/$pid/stat"; do sleep 0.01; done
    rm -f "$PHONE/running/$1"
}

[[ $1 != force-stop ]] || { stop "$2" && exit; }
arguments=()
for ((i = 2; i <= $#; i++)); do
    case ${!i} in
    -n) i=$((i + 1)) && activity=${!i} ;;
    --es) i=$((i + 2)) && read -ra arguments <<<"${!i}" ;;
    esac
done
package=${activity%%/*}
echo "Starting: Intent { cmp=$activity }"
if [[ ! -d $PHONE/apps/$package || ! $activity =~ (\.Main|NativeActivity)$ ]]; then
    echo "Error: Activity class {$activity} does not exist." >&2
    exit
fi
[[ $2 == -S || ! -e $PHONE/running/$package ]] || exit 0 # it only comes to the front
stop "$package"
setsid app-process "$package" "${arguments[@]}" </dev/null >/dev/null 2>&1 &
echo $! >"$PHONE/running/$package"
