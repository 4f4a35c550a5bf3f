# Live profiles in batch: frames and their segments, budgets, captures, and recordings that break.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"

live() {
    run "${STATUS:-0}" live --format json -o "$1.passtime" "${@:2}"
    cp out "$1.json"
}

report() {
    passtime report "$1.passtime" --format json >"$1.json" 2>/dev/null
}

has() { report "$1" && jq -e "$2" "$1.json" >/dev/null; }

# Waits for a passtime in the background, and checks its exit code.
ends_with() {
    local status=0
    wait "$host" || status=$?
    check "passtime ends with $1 ($status)" test "$status" = "$1"
}

start() {
    passtime live -o "$1.passtime" "${@:2}" >out 2>err </dev/null &
    host=$!
    background+=("$host")
    eventually has "$1" '.frames.count > 20'
}

# rows NAME: the frames as NAME-rows.json. No name here has a comma but the window's.
rows() {
    # shellcheck disable=SC2016 # sed's and jq's
    passtime report "$1.passtime" --format csv | tr -d '\r' | sed '2,$s/"[^"]*"/0/; s/"//g' |
        jq -Rn '[inputs | split(",")] | .[0] as $names | .[1:] | map(
            [$names, map(tonumber? // .)] | transpose | map({(.[0]): .[1]}) | add)' >"$1-rows.json"
}

small=(--size 64x64)
median='def median: sort | .[length / 2 | floor];'
# grows NAME COLUMN EVERY TIMES
grows() {
    expect "$1-rows" "$median (map(select(.frame % $3 == 0).$2) | median) > $4 * (map(select(.frame % $3 != 0).$2) | median)" true
}

# ---- The segment that grows ----
live stall --sample --budget 200 -- "${small[@]}" --frames 30 --stall 10=250
expect stall '[.kind, .complete, .frames.count, .frames.lost, .frames.budget]' '["live",true,30,0,2e8]'
expect stall '[.frames.over_budget >= 3, .frames.p50 < 2e8, .frames.p95 >= 2.5e8]' '[true,true,true]'
expect stall '[.passes[].name] | sort' '["Bloom","Copy","Post","Scene","Shadow"]'
rows stall
expect stall-rows '.[1:] | map(select(.app_ns >= 2.5e8).frame)' '[10,20,30]'
expect stall-rows 'map(.time_ns) | sort | [.[14], .[28], .[29]]' "$(jq '.frames | [.p50, .p95, .p99]' stall.json)"
live load --sample -- --size 256x256 --frames 24 --load 6=40
rows load
grows load gpu_ns 6 3
expect load-rows "$median map(.gpu_ns | numbers) | max > 2 * median" true
expect load-rows 'map(select(.frame == (6, 12, 18)).top_pass)' '["Scene","Scene","Scene"]'
expect load '.frames.parts | .wait + .submit > 4 * .app' true
live busy --sample -- "${small[@]}" --frames 4 --stall 1=300
expect busy .frames.bound '"cpu"'
run 0 live --format json -o limited.passtime --sample -- --size 64x36 --frames 12 --sleep 1=100
cp out limited.json
expect limited '.frames | [.bound, (.bound_because | test("sleeps"))]' '[null, true]'

# ---- Budgets ----
echo 'frames: {p50: 10 s, over_budget: 50%, budget: 200 ms}' >loose.yaml
echo 'frames: {p99: 100 ms}' >tight.yaml
echo 'frame: {total: 1 ms}' >frame.yaml
run 0 report stall.passtime --budget loose.yaml
run 3 report stall.passtime --budget tight.yaml
says "past its limit of 100 ms"
run 0 report stall.passtime --budget 0.001 --format json
check "another line counts the frames again" jq -e '.frames.over_budget == 30' out
run 3 live --sample --budget tight.yaml -o tight.passtime -- "${small[@]}" --frames 2 --stall 2=150
run 2 live --sample --budget frame.yaml
says "frames: {p95"
run 2 live --sample --budget 0hz
says "120hz"

# ---- What needs a frame profile ----
for command in rerun explain shaders "diff load.passtime" "captures pin"; do
    # shellcheck disable=SC2086 # several words
    run 1 $command stall.passtime
    says "is a live profile"
done
run 1 export stall.passtime --to png
says "--to perfetto"
run 0 export stall.passtime --to perfetto
/usr/bin/python3 "$SOURCE/tests/support/read_export.py" stall.pftrace >trace.json
expect trace '[.slices[] | select(.name | test("^Frame "))] | length' "$(jq .frames.count stall.json)"
run 1 live -o none.passtime -- true
says "never used Vulkan"
check "a run without frames saves nothing" test ! -e none.passtime

# ---- Real apps ----
live cube -- vkcube --c 300
expect cube '[.frames.count, .frames.gpu_frames > 290, .dropped_records]' '[300,true,0]'
# glmark2 closes its display without waiting for Zink's thread, which may then present to a freed
# connection. GALLIUM_THREAD=0 has Zink present on the app's thread, so that glmark2 can end well.
live zink --gl zink --env GALLIUM_THREAD=0 -- glmark2 -s 160x120 -b build:nframes=30
expect zink '[.frames.count, .frames.gpu > 0]' '[30,true]'
live two -- sh -c 'vkcube --c 20 & vkcube --c 30; wait'
expect two '[.frames.windows[].count] | sort' '[20,30]'
expect two '.passes[0] | [.mean, .per_second > 0]' '[null,true]'

# ---- Captures ----
live slow --capture-over 1500 --loops 1 --sample -- "${small[@]}" --frames 39 --stall 20=1600
check "a hitch that is not the GPU's gives no capture" test ! -e slow-2.passtime
expect slow 'any(.warnings[]; test("No frame was taken after frame 20"))' true

# The pause for a frame marks none of the frames after it, however long it was.
live paused --capture-over 0.001 --loops 300 --sample -- "${small[@]}" --frames 200
report paused-2
expect paused-2 '[.kind, .complete, .frame.number > 11, (.stages | length)]' '["frame",true,true,5]'
expect paused 'any(.warnings[]; test("taken after frame [0-9]+ was (slow too|not as slow)"))' true
rows paused
taken=$(jq .frame.number paused-2.json)
expect paused-rows "[.[9].capturing, .[$taken - 1].capturing, (.[$taken:] | any(.capturing == \"false\"))]" '["false","true",true]'

# A warning names the capture layer only where the app has it.
of_captures='[.warnings[] | scan("Capture is armed|keep no capture")]'
if has_gfxreconstruct; then
    live armed --capture --sample -- "${small[@]}" --frames 3
    expect armed "$of_captures" '["Capture is armed"]'
fi
whole_path=$PATH
hide_gfxreconstruct
live unarmed --capture --sample -- "${small[@]}" --frames 3
expect unarmed "$of_captures" '["keep no capture"]'
PATH=$whole_path

# ---- Endings ----
set -m # so that a job does not ignore SIGINT
start interrupted --sample -- "${small[@]}"
kill -INT "$host"
ends_with 0
check "Ctrl-C gives a summary" grep -q '^Over budget' out
check "and a complete profile" has interrupted .complete
set +m

start threaded --gl zink -- glmark2 -s 160x120 -b build:duration=600
kill -TERM "$host"
ends_with 0
check "Zink's own thread may present too" has threaded '.complete and .frames.gpu > 0'

start killed --sample -- "${small[@]}"
kill -KILL "$host"
ends_with 137
check "a killed host leaves a profile" has killed '.complete == false and (.warnings[0] | test("Incomplete"))'
check "and no process" eventually is_tidy
run 4 report killed.passtime --budget loose.yaml

start stalled -- vkcube --present_mode 0 --width 32 --height 32
app=$(our_processes | awk '$2 == "vkcube" { print $1 }')
agent=$(pgrep -P "$(pgrep -P "$host")")
cpu_ticks() { awk '{ print $14 + $15 }' "/proc/$app/stat"; }
kill -STOP "$agent"
# Fills the FIFO with records that mean nothing.
python3 -c 'import contextlib, os, sys
fifo = os.open(sys.argv[1], os.O_WRONLY | os.O_NONBLOCK)
with contextlib.suppress(BlockingIOError):
    while os.write(fifo, b"\x93\x02\xa1x\x91\x80"): pass' "$(find cache -type p)"
before=$(cpu_ticks)
ran_on() { (($(cpu_ticks) > before + 100)); }
check "the app runs on while its reader is stalled" eventually ran_on
kill -CONT "$agent"
check "and the dropped records are counted" eventually has stalled '.dropped_records > 0'
kill -TERM "$host"
ends_with 0

start_sshd
background+=("$sshd_pid")
live far -d ssh:lab --sample --duration 1 -- "${small[@]}"
expect far '[.complete, .frames.count > 0]' '[true,true]'
start cut -d ssh:lab --sample -- "${small[@]}"
cut_link KILL
ends_with 1
says "the link to ssh:lab was lost"
check "a cut link leaves a profile" has cut '.complete == false and .frames.count > 20'
check "and nothing on the device" eventually lab_is_tidy
