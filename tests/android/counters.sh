# shellcheck shell=bash disable=SC2016
# A frame's GPU counters on a made-up phone, through a real adbd. driver.py has the true values.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/frames.sh
source "$SOURCE/tests/android/frames.sh"
# shellcheck source=tests/android/counting.sh
source "$SOURCE/tests/android/counting.sh"
make_counting_phone
start_display
start_adbd "DISPLAY=$own_display"
background+=("$adbd_pid")
phone_state >before
on_phone() { profile "$1" -d "$device" --no-capture --frame 3 "${@:2}" $app; }
near='def near($to): (. - $to | fabs) < $to / 1000;'

on_phone all
expect all '[.counters[] | select(.id | startswith("hw_")) | [.id, .name, .type, .units, .description]]' '[
    ["hw_fragments", "Fragments", "avg", "fragment/s", "About Fragments."],
    ["hw_busy", "% Busy", "avg", "%", "About % Busy."],
    ["hw_vertex_stalls", "Vertex stalls", "sum", "count", "About Vertex stalls."],
    ["hw_alu", "ALU", "avg", "/fragment", "About ALU."]]'
expect all "$near"'[(counter("hw_vertex_stalls") | .mean + .margin | near(1000)), (counter("hw_alu").mean | near(7)),
    (counter("hw_fragments").mean * .frame.total.mean / 1e9 | near(5000))]' '[true, true, true]'
expect all '[.frame.samples.evidence, warns("Could not (check whether|record)"), each("hw_alu")]' \
    '["render stages", false, [null]]'
check "the phone is left as it was" diff before <(phone_state)
run 0 report --format json all.passtime
check "the file gives the same report" cmp out all.json
run 0 report --all all.passtime
check "the text has them" grep -Eq '^Vertex stalls +1,?000' out
run 0 report --format csv all.passtime
check "so has CSV" grep -q hw_vertex_stalls_margin out
run 0 export --to html -o all.html all.passtime
check "and the page" grep -q 'Vertex stalls' all.html

run 0 counters all.passtime --stage 0 --relaunch --format json
cp out pass.json
expect pass "$near"'[.id, (counter("hw_vertex_stalls").mean | near(1000)), (counter("hw_alu").mean | near(7))]' \
    '[0, true, true]'
run 0 report --format json all.passtime
cp out saved.json
expect saved "$near"'.stages[0] | .counters.hw_fragments.mean * .duration.mean / 1e9 | near(5000)' true

# Each of its two segments has 1,000 stalls. Its later frames show another picture, which is no drift.
install_counted com.example.waiting "$BUILD/tests/bin/passtime-testapp" host-wait --headless
mv "$phone/render-stages" .
profile waiting -d "$device" --no-capture --frame 3 --counters hw_vertex_stalls com.example.waiting
mv render-stages "$phone"
expect waiting "$near"'[.frame.segments, (.counters[].mean | near(2000)), warns("Drift"),
    .frame.samples.evidence, warns("other programs.*offers no render stages")]' '[2, true, false, null, true]'

touch "$phone/other-app"
on_phone shared --counters 'hw_alu,input_vertices'
expect shared '[[.counters[] | [.id, .mean, .absent_because]], .frame.samples.rival, .frame.sound]' '[[
    ["input_vertices", 36, null], ["hw_alu", null, "another app used the GPU in too many loops"]],
    "com.example.video", false]'
