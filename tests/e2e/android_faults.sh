# shellcheck shell=bash
# Whenever passtime is killed or the cable pulled, the phone's settings come back.
# The steps are those of a profile with a capture.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/frames.sh
source "$SOURCE/tests/android/frames.sh"
# shellcheck source=tests/android/faults.sh
source "$SOURCE/tests/android/faults.sh"
needs_program gfxrecon-replay
start_display
make_profiling_phone
install_app com.example.sum DEBUGGABLE "$BUILD/tests/bin/passtime-cases" accumulate 12
plug_in
phone_state >before

# Holds the phone's command that is the `step`-th of those that change something, or the one after.
cat >"$phone/before" <<END
#!/bin/bash
[[ -e $work/step ]] || exit 0
if [[ \$(wc -l <$work/steps) -ge \$(<$work/step) ]]; then
    $hold_command
elif grep -qxF -- "\${1//\$PHONE/}" $SOURCE/tests/android/frame-commands.txt; then
    grep -qxF -- "\$1" $work/steps || echo "\$1" >>$work/steps
fi
END
chmod +x "$phone/before"

interrupt_steps $(($(wc -l <"$SOURCE/tests/android/frame-commands.txt") - 1)) \
    frame -d "$device" --loops 1 --frame 3 -o cut.passtime -- com.example.cube
check "changes were left, for the next contact to find" test $recovered -gt 2
check "which tells the user" grep -q "put back the settings" contact

# An app whose frame is held is let go, and ends with the contents that it has without passtime.
DISPLAY=$own_display passtime-cases accumulate 12 >alone
for way in bridge cable; do
    rm -f cut.passtime step
    passtime frame -d "$device" --no-capture --loops 1000 --frame 3 -o cut.passtime \
        -- com.example.sum >out 2>err &
    host=$!
    eventually test -e cut.passtime
    pkill -STOP -P $host -x passtime-adb
    check "the app is held" test ! -s "$phone/output"
    [[ $way == bridge ]] || stop_adbd
    pkill "-$([[ $way == bridge ]] && echo KILL || echo CONT)" -P $host -x passtime-adb
    ends_with 1 $host
    check "$way: the app is let go unharmed" eventually cmp -s alone "$phone/output"
    [[ $way == bridge ]] || plug_in
    check "$way: the settings come back" eventually is_restored $way
done

# A second passtime must not take back what the first still needs.
hold_at 9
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
