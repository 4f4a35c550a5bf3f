# `passtime diff` and budgets. The machine may be busy, so it asserts no verdict on real times.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# compare NAME STATUS ARGS...: the JSON of a comparison, in NAME.json. Its file gives the same.
compare() {
    run "$2" diff --format json -o "$1.passtime" "${@:3}"
    cp out "$1.json"
    run "$2" report "$1.passtime" --format json
    check "$1: the saved comparison gives the same report" cmp out "$1.json"
}

for name in sound drift hostile many failed; do
    make-profile "$name" "$name.passtime"
done

compare self 0 sound.passtime sound.passtime --fail-above 5%
expect self '[.kind, .gate.standing, .frame.total.change.mean]' '["diff", "within", 0]'
expect self '[.stages[] | [.verdict, .a_id == .b_id]] | unique' '[["no clear change", true]]'
compare straddle 4 sound.passtime sound.passtime --fail-above 0.1%
compare past 3 sound.passtime sound.passtime --fail-above -5%
compare drifting 4 sound.passtime drift.passtime --fail-above 500%
expect drifting '[.frame.total.verdict, .stages[].verdict] | unique' '["unsound"]'
expect drifting 'any(.warnings[]; test("only B .* --isolate"))' true
compare more 0 sound.passtime many.passtime
expect more '[.stages[] | select(.verdict == "added")] | length' 300
run 1 diff sound.passtime failed.passtime
says 'failed.passtime has no times'
run 1 diff sound.passtime sound.passtime --remeasure
says 'the capture is on'
run 2 diff sound.passtime
run 2 diff sound.passtime sound.passtime --fail-above 5
run 2 diff sound.passtime sound.passtime --gpu 1

run 0 report past.passtime --budget 20ms
run 1 diff sound.passtime sound.passtime --remeasure -o past.passtime
says 'past.passtime exists'
run 1 diff sound.passtime drift.passtime -o ./drift.passtime --force
says 'the profile itself'
run 0 diff sound.passtime sound.passtime -o past.passtime --force
run 0 view past.passtime
for command in rerun shaders trend 'diff sound.passtime'; do
    read -ra words <<<"$command"
    run 1 "${words[@]}" past.passtime
    says 'it is a comparison'
done
head -c -1 past.passtime >cut.passtime
run 1 report cut.passtime
says 'it was cut off'

run 0 diff sound.passtime hostile.passtime --format markdown --all
check 'Markdown has no control characters' test "$(tr -d '[:cntrl:]' <out)" = "$(tr -d '\n' <out)"
check 'each row has seven cells' test "$(sed -n 's/\\.//g; /^|/s/[^|]//gp' out | sort -u)" = '||||||||'

printf 'frame: {total: [20 ms, 1%%]}\nstages:\n  GBuffer: 3 ms\n' >budget.yaml
run 3 report sound.passtime --budget budget.yaml
says 'gbuffer at 4.00 ms' 'PAST its limit of 3 ms' 'within its limit of 20 ms' 'needs a baseline'
printf 'stages:\n  gbufer: 3 ms\n' >budget.yaml
run 1 diff sound.passtime sound.passtime --budget budget.yaml
says 'budget.yaml:2' 'the nearest is "gbuffer"'
echo 'frame: {total: 1%}' >budget.yaml
run 1 report sound.passtime --budget budget.yaml
says 'needs a baseline'

# A time limits Total.
for command in report view 'diff sound.passtime'; do
    read -ra words <<<"$command"
    run 3 "${words[@]}" sound.passtime --budget 1ms
    run 3 "${words[@]}" sound.passtime --budget 1000hz
    run 0 "${words[@]}" sound.passtime --budget 20ms
done
run 1 report sound.passtime --budget 16mss
says "'16mss' is neither"

# A budget that limits nothing is refused, before any app starts.
echo 'frames: {p95: 20 ms}' >frames.yaml
echo 'frame: {total: 1 s}' >frame.yaml
: >empty.yaml
for file in budget frames empty; do
    run 1 frame --budget $file.yaml -- touch started
    run 1 view sound.passtime --budget $file.yaml
    check "$file.yaml gives no report" test ! -s out
done
run 1 diff sound.passtime sound.passtime --budget frames.yaml
says 'sets no limit on a frame profile'
for file in frame empty; do
    run 2 live --budget $file.yaml -- touch started
    run 2 system --budget $file.yaml -- touch started
    run 1 report "$SOURCE/tests/saved/live.passtime" --budget $file.yaml
    says 'sets no limit on a run of frames'
done
check 'no app was started' test ! -e started

# is_unsound NAME: that profile has no times, and no report or gate takes it for sound.
is_unsound() {
    run 0 report "$1.passtime" --format json
    check "$1: JSON" jq -e '.frame.total.mean == null and .frame.sound == false' out
    run 0 report "$1.passtime" --format csv
    check "$1: CSV" test "$(sed -n 2p out | cut -d, -f12)" = false
    run 4 report "$1.passtime" --budget 100s
    says 'the frame has no times'
    check "$1: text" grep -q 'Total .*UNSOUND' out
}
is_unsound failed

# Real frames.
again=()
has_gfxreconstruct || again=(--relaunch)
echo 'counters: {input_vertices: 14265}' >budget.yaml
small=(--size 160x90)
profile old --sample --frame 3 --budget budget.yaml -- "${small[@]}"
STATUS=3 profile new --sample --frame 3 --budget budget.yaml -- "${small[@]}" --scale scene=8
cat old.passtime new.passtime >saved
echo 'stages: {Scene: {input_vertices: +10%}, Shadow: {input_vertices: 0%}}' >budget.yaml
compare paired 3 old.passtime new.passtime "${again[@]}" --remeasure --pairs 4 --budget budget.yaml
expect paired '[.pairs, .a.samples == .b.samples, (stage("Scene").pairs | length)]' '[4, true, 4]'
expect paired '[.gate.limits[].standing]' '["past", "within"]'
expect paired 'stage("Scene").change.mean > 0' true
expect paired 'stage("Scene").counters.input_vertices.b.mean >= 8 * 7131' true
expect paired 'any(.warnings[]; test("different scenes"))' true

# The picture between two builds.
echo 'picture: {changed_pixels: 0%, channel_change: 0}' >budget.yaml
compare same_picture 0 old.passtime old.passtime --budget budget.yaml
expect same_picture '[.picture.verdict, .gate.limits[].standing]' '["same", "within", "within"]'
compare sizes 4 old.passtime sound.passtime --fail-picture 100%
expect sizes '[.picture, .gate.limits[0].because]' '[null, "the pictures differ in size"]'
run 1 report old.passtime --budget budget.yaml
says 'needs a baseline'
run 2 diff old.passtime old.passtime --fail-picture 0.5

# A device without timestamps gives no verdict, and one that fails validation is not measured.
use_test_layer no-timestamps
STATUS=4 profile untimed --sample --frame 3 --no-capture --budget 100s -- "${small[@]}"
is_unsound untimed
run 1 diff old.passtime new.passtime "${again[@]}" --remeasure --pairs 4
says 'has no times; the device gave none'
use_test_layer slow-clock
unset PASSTIME_NO_VALIDATE
run 1 diff old.passtime new.passtime "${again[@]}" --remeasure
says 'validating the device' "the GPU's clock"
unset PASSTIME_TEST_LAYER VK_INSTANCE_LAYERS VK_LAYER_PATH
export PASSTIME_NO_VALIDATE=1

passtime diff old.passtime new.passtime "${again[@]}" --remeasure --pairs 1000 >out 2>err &
eventually compgen -G "$XDG_CACHE_HOME/passtime/work-*" >/dev/null
kill -TERM $!
ends_with 1 $!
says interrupted
check 'nothing is left behind' eventually is_tidy
check 'the profiles are unchanged' cmp saved <(cat old.passtime new.passtime)

# Another shader in the same frame.
run 1 diff old.passtime --replace-shader zz=new.spv
says "no shader of this frame has the id 'zz'"
id=$(awk '$2 == "fragment" && $3 == "Post" {print $1}' err)
cat >red.frag <<'END'
#version 450
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1, 0, 0, 1); }
END
glslangValidator -V red.frag -o red.spv >/dev/null
run 1 diff old.passtime --replace-shader "$id=red.spv" --replace-shader "${id:0:8}=red.spv"
says 'replaced twice'
run 1 diff old.passtime --replace-shader "$id=red.spv" -o red.spv --force
says 'the new shader'
compare shader 0 old.passtime "${again[@]}" --replace-shader "${id:0:8}=red.frag" --pairs 4
expect shader '.picture | [.verdict, .pixels, .changed, .varying]' '["changed", 14400, 14400, 0]'
expect shader '[.stages[] | .a_id == .b_id] | all' true
run 3 report shader.passtime --budget budget.yaml
png_size() { od -An -tu1 -j16 -N8 "$1" | xargs; }
run 0 export shader.passtime --to png
check 'A, B and their difference are 480x90' test "$(png_size shader.png)" = '0 0 1 224 0 0 0 90'
run 1 export shader.passtime --to png
says 'exists'
run 0 export shader.passtime --to png --stage post
check 'the stage with the new shader changed' grep -q '^CHANGED' out
run 0 export shader.passtime --to png --stage scene --image depth
check 'an earlier one did not' grep -q '^Unchanged' out
check 'the files are named after them' test -s shader-stage3.png -a -s shader-stage1-image2.png
run 1 export shader.passtime --to perfetto
says 'it is a comparison'
