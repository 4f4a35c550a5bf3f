# Saved gfxinfo dumps and Perfetto traces, all of them made up.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
python3 -B "$SOURCE/tests/android/saved_files.py"

open() {
    run 0 report --format json "${@:2}" "$1"
    cp out "${1%.*}.json"
}
# like ORIGINAL COPY
like() { check "$2 reads as $1" cmp <(passtime report --format csv "$1") <(passtime report --format csv "$2"); }
stages='{"delay": 100000, "input": 200000, "animation": 300000, "layout": 400000, "draw": 500000,
    "sync": 600000, "issue": 700000, "swap": 800000}'

for count in 14 16 17 22 23 24 25; do
    for name in columns$count bare$count; do
        open "$name.txt"
        expect "$name" '.frames | [.count, .per_second, .budget, .parts, .gpu // 0]' \
            "[3, 100, $((count > 17 ? 8333333 : 16700000)), $stages,
                $((count > 22 ? 700000 : count > 16 ? 800000 : 0))]"
    done
done
expect columns23 '.frames | [.late, .bound, .vsync, .period]' '[null, null, null, 8333333]'
open columns23.txt --classic --budget 3
expect columns23 '.frames | [.over_budget, .parts]' \
    '[3, {"Draw": 1500000, "Prepare": 600000, "Process": 700000, "Execute": 800000}]'
run 0 report --format csv columns23.txt
check "CSV has the span with the stall" grep -q ',3600000,100000,.*,4600000,0,,.$' out

# Three frames miss their deadline, and one that has none is over the display's period.
for name in deadlines deadlines-bare; do
    open $name.txt
    expect $name '.frames | [.count, .late, .over_budget, .by_deadline, .gpu, .gpu_frames, .bound]' \
        '[10, 3, 4, true, 700000, 8, "cpu"]'
done
expect deadlines '[.frames.worst[:2][].cause | test("missed its deadline of 16.0 ms")]' '[false, true]'
run 0 report --format csv deadlines.txt
check "CSV has each deadline" test "$(cut -d, -f17,21,22 out | sed -n '2p;10,11p' | tr -d '\r' | xargs)" = \
    "true,16000000,true true,, false,25000000,false"
open deadlines.txt --budget 120hz
expect deadlines '.frames | [.late, .over_budget, .by_deadline]' '[3, 10, false]'
echo 'frames: {over_budget: 4}' >late.yaml
run 0 report --budget late.yaml deadlines.txt
echo 'frames: {over_budget: 4, budget: 9 ms}' >late.yaml
run 3 report --budget late.yaml deadlines.txt
open gpu-bound.txt
expect gpu-bound '.frames | [.late, .gpu, .bound]' '[9, 99900000, "gpu"]'
for name in processes processes-summary; do
    open $name.txt
    expect $name '[.app, .totals[0].pid]' '["com.example.app", 4242]'
done
expect processes .frames.name '"com.example.app/.Main"'

open awkward.txt
expect awkward '[.frames.windows[] | [.name, .count, .lost, .over_budget, .hidden]]' '[
    ["com.example.app/.Main", 6, 2, 1, false], ["com.example.app/.Main @ff", 2, 0, 0, true],
    ["com.example.app/.Straße?[2J", 1, 0, 0, false]]'
expect awkward '[.warnings[] | scan("[a-z]+: .*")]' \
    '["figures: at least 2.", "gaps: 2.", "first: 1.", "out: 1."]'
for form in crlf utf16 utf16be prompt gzip; do
    like awkward.txt awkward-$form.txt
done
check "a pipe is read too" cmp <(passtime report <(cat awkward.txt)) <(passtime report awkward.txt)
open polled.txt
expect polled '.frames | [.count, .lost, .per_second]' '[410, 30, 100]'
open logged.txt
expect logged '.frames | [.count, .lost]' '[7, 0]'
open untitled.txt
expect untitled '[.frames.windows[] | [.name, .count]]' \
    '[["Unnamed window", 6], ["Unnamed window", 2], ["popup", 3]]'
open three.txt
expect three '[.duration, (.frames | .count, .lost, .per_second, .parts)]' \
    '[null, 2, 1, null, {"Draw": 1000000, "Process": 1500000, "Execute": 10500000}]'
run 1 export --to perfetto three.txt
says "does not say when"
open both.txt
expect both '[.frames.windows[] | [.source, .count]]' '[["framestats", 1]]'
open summary.txt
expect summary '[.totals, .frames.count, (.warnings[0] | test("framestats"))]' \
    '[[{"name": "com.example.app", "pid": 4242, "frames": 9, "janky": 2}], 0, true]'
run 1 report failure.txt
says "failed to dump"
run 1 report absent.txt
says "was not running"

open trace.pftrace
expect trace '[.kind, .complete, .duration, .warnings]' '["system", true, 10000000, []]'
expect trace '[.tracks[] | select(.events) | [.group, .name, .events, .busy, .from]]' '[
    ["GPU: Old", "B", 1, 1000000, 1000000], ["GPU: Graphics", "Binning", 2, 3000000, 2000000],
    ["GPU: Graphics", "Compute", 1, 1000000, 7000000],
    ["CPU scheduling", "CPU 0", 2, 7000000, 0], ["CPU scheduling", "CPU 1", 1, 2000000, 0]]'
expect trace '[.tracks[] | select(.samples) | [.group, .name, .units, .samples, .average]]' '[
    ["CPU frequency", "CPU 0", "MHz", 2, 600], ["GPU frequency", "GPU 0", "MHz", 2, 300],
    ["GPU counters", "Read", "B/s", 3, 23.375], ["GPU counters", "Counter 9", null, 1, null],
    ["GPU 1 counters", "Ahead", "%", 2, 25]]'
expect trace '[.tracks[] | select(.name | test("Read|Binning")) | .description]' '["Sorts.", "About Read."]'
for form in zlib zstd gzip; do
    like trace.pftrace trace-$form.pftrace
done
run 0 export --to perfetto -o exported trace.pftrace
for name in 'render [7] of com.example.app' 'app [8] of com.example.app' shadow; do
    check "an event is called $name" grep -qaF "$name" exported
done
open cut.pftrace
expect cut '[.complete, (.tracks | length)]' '[false, 10]'
open damaged.pftrace
expect damaged '[.complete, (.tracks | length), (.warnings[2] | test("left out: 2"))]' '[false, 4, true]'
open lossy.pftrace
expect lossy '[(.tracks[] | .events, .busy), (.warnings[] | scan(": [0-9]+"))]' '[2, 3000000, ": 2", ": 1"]'
open old-kernel.pftrace
expect old-kernel '[.start, .tracks[].busy, (.warnings[] | test("shifted"))]' '[5000000000000, 1000000, true]'
open dropped.pftrace
expect dropped '[.tracks[].busy, (.warnings[] | scan(": [0-9]+"))]' '[2000000, ": 1"]'
for name in timeline timeline-monotonic timeline-mixed; do
    open $name.pftrace
    expect $name '[.frames.name, (.frames.windows[] | [.name, .source, .count, .late, .over_budget, .longest])]' '[
        "com.example.app/.Main#7", ["SurfaceFlinger", "compositor", 8, 1, 1, 15000000],
        ["com.example.app/.Main#7", "timeline", 6, 3, 3, 30000000], ["StatusBar#1", "timeline", 1, 0, 0, 3000000]]'
done
expect timeline '[.start, .duration, (.warnings[] | scan("[a-z]+: [0-9]+"))]' \
    '[5000000000000, 155000000, "out: 1", "short: 1"]'
expect timeline '.totals[2]' '{"name": "com.example.app/.Main#7", "pid": 4242, "frames": 6, "janky": 3, "dropped": 1}'
expect timeline '.frames.worst[0].cause | test("deadline of 16.0 ms.*Flinger.s CPU time; the app.s time")' true
expect timeline-mixed '.tracks[0].from' 1000000000000
open timeline-game.pftrace
expect timeline-game '[.frames.name, (.warnings[] | test("SurfaceView"))]' '["SurfaceFlinger", true]'
run 1 report other.pftrace
says "nothing that passtime reads"
run 1 report bomb.pftrace
says "unpacks to more than"
run 1 report claims.pftrace
says "a packet of more than 32 MiB"
run 1 diff trace.pftrace trace.pftrace
says "needs a frame profile"
