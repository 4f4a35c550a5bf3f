# shellcheck shell=bash
# Whenever passtime is killed or the cable pulled, the phone's settings come back. It tries every
# PASSTIME_TEST_STRIDE-th step of a capture and a replay, from one that PASSTIME_TEST_SEED chooses.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/frames.sh
source "$SOURCE/tests/android/frames.sh"
start_display
make_profiling_phone
start_adbd "DISPLAY=$own_display"
background+=("$adbd_pid")
phone_state >before
is_as_before() { cmp -s before <(phone_state); }

# Holds the phone's command that is the `step`-th of those that change something, or the one after.
cat >"$phone/before" <<END
#!/bin/bash
[[ -e $work/step ]] || exit 0
if [[ \$(wc -l <$work/steps) -ge \$(<$work/step) ]]; then
    rm $work/step
    touch $work/reached
    flock $work/hold true
elif grep -qxF -- "\${1//\$PHONE/}" $SOURCE/tests/android/frame-commands.txt; then
    [[ \$1 =~ 'cat >job'|'am start'|'cat passtime' ]] && grep -qxF -- "\$1" $work/steps && exit 0
    echo "\$1" >>$work/steps
fi
END
chmod +x "$phone/before"

bridge_of() { pgrep -P "$1" -x passtime-adb; }

# interrupt HOW STEP
interrupt() {
    local host
    rm -f reached ./*.passtime
    : >steps
    echo "$2" >step
    exec 9>hold
    flock 9
    passtime frame -d "$device" --loops 1 --frame 3 -o cut.passtime -- com.example.cube \
        >out 2>err 9>&- &
    host=$!
    eventually test -e reached
    case $1 in
    host) kill -KILL $host ;;
    bridge) kill -KILL "$(bridge_of $host)" ;;
    cable) stop_adbd ;;
    esac
    exec 9>&-
    wait $host 2>/dev/null || true
    if [[ $1 == cable ]]; then
        start_adbd "DISPLAY=$own_display"
        background+=("$adbd_pid")
    fi
    # The bridge outlives its host, and needs no further contact.
    [[ $1 == host ]] || is_as_before || recovered=$((recovered + 1))
    if ! eventually is_restored "$1"; then
        fail "$1 at step $2"
        diff before <(phone_state)
    fi
}

is_restored() {
    [[ $1 == host ]] || passtime captures -d "$device" >/dev/null 2>>contact
    is_as_before
}

ways=(bridge cable host) recovered=0 stride=${PASSTIME_TEST_STRIDE:-5}
RANDOM=${PASSTIME_TEST_SEED:-1}
last=$(($(wc -l <"$SOURCE/tests/android/frame-commands.txt") - 1))
for ((step = 1 + RANDOM % stride; step <= last; step += stride)); do
    for way in "${ways[@]}"; do
        [[ $stride == 1 || $way == "${ways[step / stride % 3]}" ]] || continue
        interrupt "$way" $step
        pass "$way at step $step: $(tail -n 1 steps)"
    done
done
check "changes were left, for the next contact to find" test $recovered -gt 2
check "which tells the user" grep -q "put back the settings" contact

# A second passtime must not take back what the first still needs.
exec 9>hold
flock 9
rm reached
: >steps
echo 9 >step
passtime frame -d "$device" --loops 1 --frame 3 -o first.passtime -- com.example.cube \
    >/dev/null 2>&1 9>&- &
first=$!
eventually test -e reached
phone_state >during
run 0 devices -d "$device"
check "a check leaves a running capture alone" diff during <(phone_state)
passtime validate -d "$device" >out 2>err 9>&- &
second=$!
check "and a validation waits" eventually grep -q "waiting for the device" err
exec 9>&-
check "for the first to end" wait $first
check "and then runs" wait $second
check "both leave the phone as it was" is_as_before
