# The test app's awkward cases. Each frame ends with a copy named Show.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# Another driver may clip, shade and round in other ways, so only the first four counters hold there.
# shellcheck disable=SC2016 # jq's variables
as_before='(if .device.driver | test("Mesa 22.3") then 8 else 4 end) as $width |
    [$runs[] | . as $run | range(.[0]) | $run[1:]] as $wanted |
    [.stages[].counters | [.input_vertices, .input_primitives, .samples_passed, .compute_invocations,
        .vertex_invocations, .clipping_invocations, .clipping_primitives, .fragment_invocations] |
        map(.mean)] as $got |
    ($got | length) == ($wanted | length) and ($width == 4 or .frame.picture.hash == $hash) and
    all(range($got | length) as $stage | range($width) | [$wanted[$stage][.], $got[$stage][.]];
        .[0] == null or .[0] == .[1])'
while read -r name frame hash runs; do
    profile "$name" --no-capture --frame "$frame" -- passtime-testapp "$name" --headless
    check "$name: the counters and the picture are those of 0.1.0" \
        jq -e --arg hash "$hash" --argjson runs "$runs" "$as_before" "$name.json"
done < <(grep -v '^#' "$SOURCE/tests/app/counters.txt")

# steady CASE SEGMENTS VERTICES INVOCATIONS
steady() {
    expect "$1" '[.frame.segments, .frame.drift, .frame.picture.after_looping]' "[$2, false, \"same\"]"
    expect "$1" 'all(.stages[]; .duration.mean > 0 and (.drift | not))' true
    expect "$1" '[each("input_vertices"), each("compute_invocations")] | map(map(select(. != 0)))' \
        "[$3, $4]"
}

steady entry-points 1 '[6, 9, 12, 15, 18]' '[64, 128, 192]'
expect entry-points '[.stages[].kind] | group_by(.) | map([.[0], length])' \
    '[["compute", 3], ["render", 5], ["transfer", 7]]'
expect entry-points 'stage("Imageless") | [.draws, .attachments[0].format]' '[4, "B8G8R8A8_UNORM"]'

steady unlabelled 1 '[3, 3, 6]' '[64]'
expect unlabelled '[.stages[].name]' '["256×256 BGRA8 #1", "256×256 BGRA8 #2", "128×128 BGRA8",
    "Dispatch 1×1", "CopyImage 256×256"]'

steady labels 1 '[3, 6, 9, 12]' '[64, 128, 192]'
expect labels '[.stages[].labels]' '[["Outer", "Inner"], ["Inside"], [],
    ["=影の描画, \"odd\" ?[31mred"], ["Queue", "Queued"], ["Spanning"], ["Spanning"], ["Show"]]'

steady suspend 1 '[6, 9]' '[]'
expect suspend '[.stages[].draws]' '[2, 3, 0]'
steady secondaries 1 '[9, 12]' '[128]'
steady secondary-twice 1 '[6, 9]' '[64, 64]'
steady buffer-twice 1 '[3]' '[64, 64, 64]'
steady multiview 1 '[6, 12]' '[]'
expect multiview '[each("samples_passed"), [.stages[].views]]' '[[131072, 262144, 0], [2, 2, null]]'
steady semaphore 1 '[3, 6, 9]' '[]'
expect semaphore '.submits | length' 3
# The first poll found nothing finished, so it must not part the two passes that share depth.
steady polled-fence 2 '[3, 3, 6]' '[]'
expect polled-fence '[.stages[].segment]' '[0, 0, 1, 1]'
steady host-wait 2 '[3, 6]' '[]'
steady events 1 '[3]' '[64, 128]'
steady own-queries 1 '[3, null, 9]' '[null]'
expect own-queries 'each("samples_passed")' '[null, 131072, 196608, 0]'
steady layouts 2 '[3, 6, 9]' '[]'

# Each is caught another way: by the occlusion query, the picture, and the statistics. Once it is
# cured, every loop has the app's own counts, and the last has its picture.
for name in drift-depth drift-blend drift-indirect drift-mapped drift-waiting; do
    expect "$name" '[.frame.restored, .frame.drift, warns("Drift"), .frame.picture.after_looping]' \
        '[true, false, false, "same"]'
    expect "$name" 'stage("Drifts").counters | [.input_vertices.mean, .samples_passed.mean]' \
        '[3, 65536]'
done
expect drift-mapped 'stage("Late").counters.input_vertices.mean' 6
expect layouts .frame.restored false
test_case drift-unsaved --no-capture
expect drift-unsaved '[.frame.drift, .frame.sound, warns("did not remove"), [.stages[] | select(.drift).name]]' \
    '[true, false, true, ["Drifts"]]'

# A costly stage does about a hundred times the work of a cheap one.
test_case cheap-after-costly --force --loops 15
expect cheap-after-costly '.stages | sort_by(-.duration.mean) | .[:3] | map(.name) | sort' \
    '["Costly dispatch", "Costly geometry", "Costly pass"]'
