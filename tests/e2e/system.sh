# System profiles in batch: real processes, one clock, choosing, reports, and recordings that break.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"

small=(--size 64x64)

# system NAME ARGS...: saves NAME.passtime, with its report in NAME.json.
system() {
    run "${STATUS:-0}" system --format json -o "$1.passtime" "${@:2}"
    cp out "$1.json"
}

lasts() { passtime report "$1.passtime" --format json 2>/dev/null | tee "$1.json" | jq -e ".duration >= $2" >/dev/null; }

# ---- A busy child on a known core, beside a parent that waits ----
core=$(taskset -cp $$ | grep -o '[0-9]*$')
cp "$(command -v bash)" spinner
system spin --duration 1.5 -- sh -c "taskset -c $core ./spinner -c 'while :; do :; done'; true"
expect spin '[.kind, .complete, .frames.count, .frames.p50, .duration >= 1.49e9]' '["system",true,0,null,true]'
expect spin ".tracks[] | select(.name == \"Core $core\") | [.units, .average > 70]" '["%",true]'
expect spin '[.tracks[] | select(.key == "app.threads")] | max_by(.average) | [(.name | test("^spinner")), .average > 5]' '[true,true]'
expect spin '.tracks[] | select(.key == "app.memory").average > 0.5' true
expect spin '.tracks[] | select(.key == "trace.passes") | [.events, (.absent_because | test("did not use Vulkan"))]' '[null,true]'

# ---- Frames, calls and passes on one clock ----
system stall --sample --budget 250 -- "${small[@]}" --frames 12 --stall 10=300
expect stall '[.frames.count, .frames.over_budget >= 1, .frames.p99 >= 3e8]' '[12,true,true]'
expect stall '.tracks[] | select(.key == "gpu.power") | [.average, .absent_because]' '[null,"the Vulkan driver renders on the CPU"]'
run 0 export stall.passtime --to perfetto
/usr/bin/python3 "$SOURCE/tests/support/read_export.py" stall.pftrace >trace.json
# shellcheck disable=SC2016 # jq's variables
named='def named($name): [.slices[] | select(.name | test($name))] | sort_by(.start);'
expect trace "$named"'[named("^Shadow$"), named("QueueSubmit")[-12:]] | transpose | [length, all(.[0].start >= .[1].start)]' '[12,true]'
# shellcheck disable=SC2016
expect trace "$named"'named("^Frame 10$")[0] as $frame | [named("^Post$")[8].start, named("^Shadow$")[9].start] | [.[1] - .[0] > 2e7, .[1] >= $frame.start + 3e8]' '[true,true]'
expect trace '.levels | has("All cores")' true
run 1 export stall.passtime --to png
says "--to perfetto"
run 0 report stall.passtime --format csv
check "CSV has a row for each track" test "$(wc -l <out)" = "$(jq '.tracks | length + 1' stall.json)"
run 0 report stall.passtime
check "text says why a counter is absent" grep -q 'Power  *absent: the Vulkan driver' out
echo 'frames: {p99: 100 ms}' >tight.yaml
run 3 system --sample --budget tight.yaml -o tight.passtime -- "${small[@]}" --frames 2 --stall 2=150

# ---- Choosing ----
run 1 system --duration 0.3 --counters trace.passes
says "nothing was saved" "trace.passes is absent: no app"
run 0 system --list
check "the list has defaults and others" grep -qz '\* cpu.load .*  gpu.engines ' out
system few --trace calls --counters app.memory --interval 20 --sample -- "${small[@]}" --frames 3 --stall 2=100
expect few '[.frames.count, ([.tracks[].key] | unique)]' '[0,["app.memory","trace.calls"]]'
run 1 system --duration 1 --counters cpu.lode
says "cpu.lode" "--list"
run 2 system --interval 1
run 2 system --env A=B
run 2 system --choose --batch

# ---- A manual start leaves out what came before ----
mkfifo lines
passtime system --manual -o manual.passtime --format json -- \
    sh -c 'passtime-sample --headless --size 64x64 --frames 3; touch early; until [ -e go ]; do sleep 0.1; done
        passtime-sample --headless --size 64x64 --frames 2; touch late; sleep 60' <lines >manual.json 2>err &
recorder=$!
exec 4>lines
eventually test -e early
check "nothing is saved before the start" test ! -e manual.passtime
echo >&4
eventually test -e manual.passtime
touch go
eventually test -e late
echo >&4
check "a second line ends it" wait "$recorder"
exec 4>&-
expect manual '[.complete, .frames.count, .frames.lost]' '[true,2,0]'

# ---- Cut off ----
passtime system -o killed.passtime >/dev/null 2>&1 &
recorder=$!
eventually lasts killed 5e8
kill -KILL "$recorder"
ends_with 137 "$recorder"
check "a killed recording opens" lasts killed 5e8
expect killed '[.complete, (.tracks[] | select(.name == "All cores").covered > 0)]' '[false,true]'
STATUS=1 system crash -- sh -c 'sleep 0.6; kill -SEGV $$'
says "signal 11"
expect crash '[.complete, .duration > 0]' '[false,true]'

start_sshd
background+=("$sshd_pid")
system lab -d ssh:lab --sample -- "${small[@]}" --frames 5
expect lab '[.complete, .frames.count, any(.tracks[]; .key == "trace.passes" and .events >= 5)]' '[true,5,true]'
passtime system -d ssh:lab -o lost.passtime >/dev/null 2>err &
recorder=$!
eventually lasts lost 5e8
cut_link KILL
wait "$recorder" && fail "a lost link passed for success"
says "was lost" "saved what was recorded"
check "it opens after a lost link" lasts lost 5e8
check "the lab is tidy" eventually lab_is_tidy
check "nothing is left running" eventually is_tidy
