#!/bin/bash
# Exports that need no device, against the JSON report, and what becomes of the files.
# shellcheck source=tests/e2e/lib.sh
. "$SOURCE/tests/e2e/lib.sh"

# trace NAME: exports that fixture, and puts the trace and the report in NAME.json.
trace() {
    make-profile "$1" "$1.passtime"
    run 0 export "$1.passtime" --to perfetto
    /usr/bin/python3 "$SOURCE/tests/support/read_export.py" "$1.pftrace" >trace.json
    passtime report "$1.passtime" --format json | jq -s add - trace.json >"$1.json"
}

for name in sound drift hostile many; do
    trace "$name"
    expect "$name" '([.slices[] | select(.path[2] == "Stages") |
            [.args.id, .path[1], .start, .end, (.args.duration_ns | round), .args.input_vertices]] | sort) ==
        [.stages[] | [.id, "Queue \(.queue)", (.start, .end, .duration.mean | round),
            .counters.input_vertices.mean]]' true
    expect "$name" '[.slices[] | select(.path[1] == "Warnings").name] == .frame.warnings' true
done
expect sound '([.slices[] | select(.path[2] == "Labels").name] | sort) == ([.groups[].name] | sort)' true
expect sound '([.slices[] | select(.path[2] == "Submits")] | length) == (.submits | length)' true
expect sound '[.slices[] | select(.path[1:] == ["Queue 0", "Stages"]).track] | unique | length' 2
# A rate adds up to its counter, and the utilisation to Active.
area='def area: [.[:-1], .[1:]] | transpose | map((.[1][0] - .[0][0]) * .[0][1]) | add;'
expect sound "$area"'[(.levels["Input vertices/µs"] | area) / 1000 / counter("input_vertices").mean,
    (.levels.Utilisation | area) / 100 / .frame.active.mean] | map(. * 1000 | round)' '[1000, 1000]'
expect sound '.levels | has("Fragment invocations/µs") or has("Samples passed/µs")' false
expect drift '[(.slices[0].path[0] | startswith("UNSOUND")), warns("Drift"),
    ([.slices[] | select(.args.drift).name] == [.stages[] | select(.drift) | "DRIFT " + .name])]' \
    '[true, true, true]'

cp sound.passtime before
mkdir folder
run 0 export sound.passtime --to PNG -o folder
says "saved $work/folder/sound.png"
run 1 export sound.passtime -o folder/sound.png
says "add --force"
run 0 export sound.passtime -o folder/sound.png --force
run 1 export sound.passtime --to png -o ./sound.passtime --force
says "the profile itself"
run 1 export sound.passtime --to renderdoc
says "example-host"
check "the profile is unchanged" cmp before sound.passtime
run 2 export sound.passtime --to gif
run 2 export sound.passtime

make-profile empty empty.passtime
cp folder/sound.png before
for format in png perfetto; do
    run 1 export empty.passtime --to "$format" -o folder/sound.png --force
    says "the profile has no"
done
check "a failed export keeps the old file" cmp before folder/sound.png
check "and leaves no other" test "$(ls -A folder)" = sound.png
