# Experiments on a pass, findings, and shaders.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

again=()
has_gfxreconstruct || again=(--relaunch)

# explain NAME PROFILE ARGS...: its JSON goes to NAME.json.
explain() {
    run "${STATUS:-0}" explain "$2.passtime" --format json "${again[@]}" "${@:3}"
    cp out "$1.json"
}

report() {
    run 0 report "$2.passtime" --format json
    cp out "$1.json"
}

# shellcheck disable=SC2016 # jq's variable
findings='[.stages[] | .name as $name | .findings[] | [$name, .kind, .other_stage]]'

# ---- Findings ----
test_case wasteful --no-capture
expect wasteful "$findings" '[["Depth", "unread_store", 3], ["Depth", "unread_store", null],
    ["Overwritten", "unread_store", 2], ["Loads", "separate_clear", 3],
    ["Follows", "split_pass", 4], ["Early clear", "separate_clear", null]]'
run 0 report wasteful.passtime --format html
check "its page starts with the six findings" test "$(grep -c 'class="advice"><b>Finding' out)" = 6
check "and has thumbnails" grep -q 'class="thumbnail"><img' out
profile sample --sample --frame 2
expect sample "$findings" '[]'
profile cube --frame 2 -- vkcube
expect cube "$findings" '[]'
# The shadow map is read through Zink's descriptors; the window's depth is not read.
profile shadow --gl zink --frame 2 -- glmark2 -b shadow
# A newer Zink uses descriptor buffers, and doubt gives no finding.
explain blind shadow --stage 0 --rounds 3
expect shadow '[.stages[] | select(.draws > 0) | [.width, .findings[].kind]]' \
    "$(jq '[[1600], [800] + if .unchecked_because then [] else ["unread_store"] end]' blind.json)"

run 0 explain sample.passtime --stage bloom
check "a dispatch says what can be tried" grep -q "no pixels or draws" out
run 1 explain wasteful.passtime --stage between
says "several stages match" "Between 3"
run 1 explain wasteful.passtime --stage 13
says "from 0 to 12"
run 2 explain wasteful.passtime --rounds 2
says "from 3 to 100"

run 1 explain wasteful.passtime --stage depth --format json
cp out lost.json
expect lost '[.experiments, (.findings | length), (.other_stages | length)]' '[null, 2, 4]'

# ---- Experiments ----
test_case costly-draw
explain water costly-draw --rounds 6
expect water '[.experiments.costly_draws[] | select(.share.mean > 0.4) | [.first, .last, .label]]' \
    '[[41, 41, "water"]]'
expect water 'any(.experiments.costly_draws[]; .label == "hidden")' false
expect water '.experiments.answer | test("draw 41 \\(water\\) costs")' true
run 0 report costly-draw.passtime --format html
check "its page starts with the answer" grep -q 'class="advice"><b>Why.*draw 41 (water) costs' out
report after costly-draw
check "experiments change no other figure" cmp <(jq 'del(.stages[].experiments)' costly-draw.json) \
    <(jq 'del(.stages[].experiments)' after.json)
expect after 'stage("Scene").experiments' "$(jq .experiments water.json)"
rm -f "$(capture_of after)"
run 0 explain costly-draw.passtime --format json
cp out saved.json
expect saved .experiments "$(jq .experiments water.json)"

# GFXReconstruct 0.9.18 keeps debug names, and code outside modules, only from the first frame on.
for name in bound linked; do
    profile "$name" --frame 1 -- passtime-testapp "$name" --headless
    explain "$name-pixels" "$name" --stage pixels --rounds 4
    expect "$name-pixels" '[.experiments.limit, (.overdraw | round)]' '["pixels", 1]'
done
explain geometry bound --stage Geometry --rounds 8
expect geometry '.experiments | [.geometry.share.mean > 0.5, .limit != "pixels"]' '[true, true]'

# ---- Shaders ----
expect bound 'stage("Pixels").pipelines | map([.name, (.shaders[] | [.stage, .entry, .name])])' \
    '[["fixed scissor", ["vertex", "main", null], ["fragment", "main", "gradient"]]]'
ids='[stage("Pixels").pipelines[].shaders[].id]'
expect linked "$ids" "$(jq '[.stages[0].pipelines[].shaders[].id]' bound.json)"
id=$(jq -r '.stages[0].pipelines[0].shaders[1].id' linked.json)

run 0 shaders "${again[@]}" linked.passtime --stage pixels -o saved
check "it lists the ids" grep -q "$id fragment main" out
check "a saved shader is the app's, word for word" diff \
    <(od -An -v -tx4 -w4 "saved/$id.fragment.spv" | tr -d ' ') \
    <(grep -oE '0x[0-9a-f]{8}' "$BUILD/tests/app/shaders/gradient.frag.inc" | cut -c3-)
cp "saved/$id.fragment.spv" same.spv
echo edited >"saved/$id.fragment.spv"
run 1 shaders "${again[@]}" linked.passtime -o saved
says "exists" "--force"
run 0 shaders "${again[@]}" linked.passtime -o saved --force
check "--force replaces an edited one" cmp same.spv "saved/$id.fragment.spv"

cat >red.frag <<'END'
#version 450
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1, 0, 0, 1); }
END
glslangValidator --quiet -V red.frag -o red.spv
glslangValidator --quiet -V red.frag -e other --source-entrypoint main -o other.spv
for name in same red; do
    run 0 diff "${again[@]}" linked.passtime --replace-shader "$id=$name.spv" --pairs 4 --format json
    cp out "$name.json"
done
expect same .picture.verdict '"same"'
expect red .picture.verdict '"changed"'
for file in other.spv saved/*.vertex.spv; do
    run 1 diff "${again[@]}" linked.passtime --replace-shader "$id=$file"
    says "no fragment entry point named 'main'"
done
