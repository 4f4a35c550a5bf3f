# Stages' names, who reads what, and folds. The comments in tests/app/cases give the known answers.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

links='map([.image] + .stages)'

test_case named --no-capture
expect named '[.stages[].name]' '["albedo", "fixed scissor", "CopyImage to albedo", "Dispatch 1×1", "Show"]'
expect named '.images[0]' '{"id": 1, "name": "albedo", "format": "B8G8R8A8_UNORM", "width": 256,
    "height": 256, "depth": 1, "levels": 1, "layers": 1, "samples": 1, "presented": false}'
run 0 shaders named.passtime --stage 'dispatch 1x1'
check "an x stands for the sign in --stage" grep -q 'Stage 3: Dispatch 1×1' out
printf 'stages:\n  Dispatch 1x1:\n    compute_invocations: 1\n' >budget.yaml
run 3 report named.passtime --budget budget.yaml
run 0 report named.passtime --ascii
check "a row has its id" grep -qE ' 3 +Dispatch 1x1$' out

# "Follows" still has the texture bound, but its shaders do not read it.
test_case wasteful --no-capture
expect wasteful "[stage(\"Loads\", \"Follows\").reads | $links]" '[[[1, 3], [3, 2]], [[1, 4]]]'
expect wasteful "[stage(\"Overwritten\", \"Sampled\").writes | $links]" '[[[3]], [[3, 4]]]'
expect wasteful 'stage("Loads") | [.bytes_loaded, .bytes_stored]' '[262144, 262144]'

test_case pictures --no-capture
expect pictures 'stage("Ramp") | [(.reads, .writes | length), .bytes_stored]' '[0, 1, null]'
expect pictures '[stage("Views", "Samples", "Secondaries").bytes_stored / 65536]' '[8, 16, 0]'

profile sample --sample --frame 2 --no-capture
# shellcheck disable=SC2016 # jq's variable
expect sample '.stages as $all | [.stages[] | [.name, ([.reads[].stages[]] | sort | $all[.[]].name)]]' \
    '[["Shadow"], ["Scene", "Shadow"], ["Bloom", "Scene"], ["Post", "Scene", "Bloom"], ["Copy", "Post"]]'
expect sample .frame.images_followed true

run 0 diff "$SOURCE/tests/saved/frame.passtime" sample.passtime --format json
cp out old.json
expect old '[.stages[] | [.a_id, .b_id]] | sort' '[[0, 0], [1, 1], [2, 2], [3, 3], [4, 4]]'

profile terrain --gl zink --frame 2 --no-capture -- glmark2 -s 256x256 -b terrain
# shellcheck disable=SC2016
expect terrain '.stages as $all | [.folds[] | select(.name | test("^8 mips of T")) |
    (.duration.mean - ([$all[.first_stage:.last_stage + 1][].duration.mean] | add) | fabs < 1)]' \
    '[true, true, true, true, true]'
