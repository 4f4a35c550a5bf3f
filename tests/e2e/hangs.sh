# What a budget makes of an app that freezes, a run that ends early, and several windows.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
start_display
export DISPLAY=$own_display
set -m # so that a job does not ignore SIGINT

echo 'frames: {budget: 1 s, over_budget: 0}' >freeze.yaml
echo 'frames: {p50: 1 s}' >median.yaml
echo 'frames: {budget: 100 s, p99: 100 s}' >loose.yaml
forever=600000

# record STATUS KIND NAME ARGS...
record() {
    run "$1" "$2" --format json -o "$3.passtime" "${@:4}"
    cp out "$3.json"
}

has() { passtime report "$1.passtime" --format json 2>/dev/null | jq -e "$2" >/dev/null; }

# stop_when FILTER SIGNAL STATUS KIND NAME ARGS...: the filter is tried on the growing file.
stop_when() {
    local status=0
    passtime "$4" --format json -o "$5.passtime" "${@:6}" >"$5.json" 2>err </dev/null &
    background+=($!)
    check "$5: $1, while it runs" eventually has "$5" "$1"
    kill "-$2" $!
    wait $! || status=$?
    check "$5: it ends with $3 ($status)" test "$status" = "$3"
}

# ---- A freeze that lasts: every finished frame is there, and then the one that never ends ----
frozen='.frames.unfinished > 1.1e9'
stop_when "$frozen" INT 3 live asleep --budget freeze.yaml -- passtime-steps draw=40 sleep=$forever
expect asleep '[.complete, .frames.count, .frames.lost, .frames.p99 == .frames.unfinished]' '[true,41,0,true]'
expect asleep '[(.warnings[0] | test("^Hang: .* frame 41 ")), .frames.bound]' '[true,null]'
expect asleep '.frames.bound_because | test("% of the time is a frame that has not ended")' true
run 3 report asleep.passtime --budget freeze.yaml
run 4 report asleep.passtime --budget median.yaml
says "had not ended"
stop_when "$frozen" INT 3 system stuck --budget freeze.yaml -- passtime-steps draw=40 wait=$forever
expect stuck '[.frames.count, .frames.parts.wait * 41 > 1e9]' '[41,true]'
run 0 export stuck.passtime --to perfetto
/usr/bin/python3 "$SOURCE/tests/support/read_export.py" stuck.pftrace >trace.json
expect trace '[.slices[] | select(.name == "vkQueuePresentKHR")] | length' 40
stop_when "$frozen" INT 3 live stopped --budget freeze.yaml -- passtime-steps draw=40 stop
expect stopped .frames.count 41
record 3 live timed --duration 3 --budget freeze.yaml -- passtime-steps draw=2 sleep=$forever
expect timed '[.frames.count, .ended_early]' '[3,null]'
record 1 live killed -- passtime-steps draw=40 kill
expect killed '[.frames.count, .frames.lost]' '[40,0]'

# ---- A freeze that ends is one frame, also if closing the window ends it ----
record 3 live middle --budget freeze.yaml -- passtime-steps draw=5 sleep=1200 draw=5
expect middle '[.frames.count, .frames.unfinished, .frames.gpu_frames >= 7]' '[10,null,true]'
record 3 live reopened --budget freeze.yaml -- passtime-steps draw=5 sleep=2000 close open draw=5
expect reopened '[.frames.count, .frames.lost, .frames.unfinished]' '[11,0,null]'

# Another window ends the silence, and is judged although the first stood still for longer.
record 0 live loading --budget freeze.yaml -- passtime-steps draw=1 sleep=2500 open draw=1 sleep=400 draw=1 sleep=400 draw=1
expect loading '[.frames.number, .frames.windows[0].unfinished > 1e9]' '[2,true]'

# ---- No hang ----
record 0 system closed -- passtime-steps draw=5 close sleep=1500
expect closed '[.frames.count, .frames.unfinished]' '[5,null]'
paced=()
for _ in $(seq 30); do paced+=(draw=1 sleep=50); done
record 0 live resting -- passtime-steps draw=50 open "${paced[@]}" close open draw=1
expect resting '[.frames.windows[] | [.count, .unfinished]]' '[[50,null],[31,null]]'

# ---- Nor is the time for which passtime holds the app ----
mkfifo lines
passtime live --capture --loops 500 -o held.passtime --format json \
    -- passtime-steps draw=$forever <lines >held.json 2>err &
host=$!
background+=("$host")
exec 4>lines
eventually has held '.frames.count > 5'
echo >&4
hangs=0
ran_on() {
    ! has held '.frames.unfinished > 1e9' || hangs=$((hangs + 1))
    has held-2 .complete
}
check "a frame is measured" eventually ran_on
kill -INT "$host"
check "and the run ends well" wait "$host"
exec 4>&-
check "it never showed as a hang" test "$hangs" = 0
expect held '[.frames.lost, .frames.unfinished < 1e9]' '[0,true]'

# ---- The window that presented longest is judged, though another has more frames ----
echo 'frames: {p50: 200 ms}' >splash.yaml
slow=(draw=1 sleep=400 draw=1 sleep=400 draw=1 sleep=400 draw=1 sleep=400 draw=1)
record 3 live splash --budget splash.yaml -- sh -c "vkcube --c 12 && exec passtime-steps ${slow[*]}"
says "judging passtime-steps, window 1" "not judged: vkcube, window 1"
expect splash '[.frames.count, [.frames.windows[].count]]' '[5,[12,5]]'
record 0 system named --window 1 --budget splash.yaml -- passtime-steps draw=5 close open open draw=1 sleep=400 draw=1
says "judging passtime-steps, window 1" "not judged: passtime-steps, window 3"
record 4 live unseen --window 2 --budget loose.yaml -- passtime-steps draw=5
says "window 2 has not presented"

# ---- A run that ends before its duration proves nothing ----
for kind in live system; do
    record 4 "$kind" "$kind-exit" --duration 600 --budget loose.yaml -- passtime-steps draw=5
    says "of its 600 s, because the app ended"
    run 4 report "$kind-exit.passtime" --budget loose.yaml
    says "because the app ended"
    stop_when '.frames.count > 5' TERM 4 "$kind" "$kind-signal" --duration 600 --budget loose.yaml -- vkcube
    says "because a signal or a key stopped it"
done
echo 'frames: {p50: 1 us}' >tight.yaml
run 3 report live-exit.passtime --budget tight.yaml
run 0 report live-exit.passtime
stop_when '.frames.count > 5' INT 0 live untimed --budget loose.yaml -- vkcube
record 0 system whole --duration 2 --budget loose.yaml -- vkcube
