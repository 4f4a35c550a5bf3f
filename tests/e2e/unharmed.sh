# An app that builds up an image and a buffer ends with the same contents, however it is profiled.
# protocol.c does the same with experiments.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
start_display
export DISPLAY=$own_display

# ends_alike NAME: the app's hashes are those of its run alone.
ends_alike() {
    expect "$1" '[.complete, each("input_vertices"), .frame.drift]' '[true, [3, 0, 3], false]'
    check "$1: the contents are as without passtime" diff alone.txt "$1.txt"
}

for name in accumulate accumulate-waiting; do
    # Once its frame is measured, the app is asked to end. This one draws its last frames first.
    passtime-cases "$name" 62 >alone.txt
    stubborn="trap '' TERM; exec passtime-cases $name 62"
    profile "$name-frame" -- sh -c "$stubborn >$name-frame.txt"
    ends_alike "$name-frame"
    submits=$([[ $name == accumulate ]] && echo 60 || echo 119-120)
    profile "$name-submits" --submits "$submits" -- sh -c "$stubborn >$name-submits.txt"
    ends_alike "$name-submits"
    passtime-cases "$name" 12 >alone.txt
    profile "$name-after" --after 0.001 -- sh -c "${stubborn% *} 12 >$name-after.txt"
    ends_alike "$name-after"

    # Two presses wait for the first frames. The app then runs to its own end.
    passtime-cases "$name" 90 >alone.txt
    rm -f keys && mkfifo keys
    exec 4<>keys
    printf '\n\n' >&4
    check "$name: two manual profiles" passtime frame --manual --batch --loops 2 -o "$name-manual.passtime" \
        -- sh -c "exec passtime-cases $name >$name-manual.txt" <keys
    exec 4>&-
    passtime report "$name-manual-2.passtime" --format json >"$name-manual.json"
    ends_alike "$name-manual"

    run 0 live --capture-over 0.001 --loops 2 -o "$name-live.passtime" \
        -- sh -c "exec passtime-cases $name >$name-live.txt"
    passtime report "$name-live-2.passtime" --format json >"$name-live.json"
    ends_alike "$name-live"
done
