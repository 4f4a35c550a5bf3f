# Profiles that passtime 0.1.0 saved, in format 1, open whole with the figures that they had then.
# So does the first comparison, in format 2.
# Never make these files anew: they stand for those that users keep.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

for kind in frame live system; do
    cp "$SOURCE/tests/saved/$kind.passtime" .
    run 0 report $kind.passtime --format json
    cp out $kind.json
    expect $kind '[.kind, .complete, .device.machine, .device.driver]' \
        "[\"$kind\", true, \"example-host\", \"llvmpipe Mesa 22.3.6 (LLVM 15.0.6)\"]"
    run 0 export $kind.passtime --to perfetto
done

expect frame '.frame | [(.total.mean | round), .samples.kept, .samples.total, .picture.hash]' \
    '[4913754, 12, 15, "147d9e5ac691839c"]'
expect frame '[.stages[].name]' '["Shadow", "Scene", "Bloom", "Post", "Copy"]'
expect frame 'stage("Shadow") | [(.duration.mean | round), .attachments[0].format, .pipelines[0].shaders[0].id]' \
    '[2956990, "D16_UNORM", "33e83c456cd1"]'
expect frame '[counter("input_vertices", "fragment_invocations", "compute_invocations").mean]' \
    '[14265, 816704, 256]'
expect frame 'stage("Scene").experiments | [.rounds, .replays]' '[3, 12]'
run 0 export frame.passtime --to png
check "its picture is 64x36" test "$(od -An -tu1 -j16 -N8 frame.png | xargs)" = "0 0 0 64 0 0 0 36"

expect live '.frames | [.count, .over_budget, .budget, .p50, .gpu, .parts.wait]' \
    '[40, 40, 5000000, 5949015, 6563066, 6537043]'
expect live '.passes[0] | [.name, .mean]' '["Shadow", 4028531]'

expect system '[.duration, .frames.count, .frames.p95]' '[444924794, 60, 6338234]'
expect system '[.tracks[] | select(.kind == "events") | [.events, .busy]][0]' '[242, 381079537]'
expect system '.tracks[] | select(.name == "CPU use").average * 10 | round' 974

run 3 report "$SOURCE/tests/saved/comparison.passtime" --format json
cp out comparison.json
expect comparison '[.kind, .pairs, .b.source, .b.machine, .picture.changed, .picture.most]' \
    '["diff", 8, "old.passtime with 1c342c722966=red.frag", "example-host", 2304, 249]'
expect comparison '[.frame.total.pairs[0], (.frame.total.change.mean * 1000 | round)]' '[[4350814,5886989],-1]'
expect comparison '[.gate.limits[] | [.limit, .standing]]' '[["500%", "within"], ["1%", "past"]]'
