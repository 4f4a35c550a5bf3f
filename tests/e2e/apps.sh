# Real apps: their passes and counters, and a picture that looping leaves as it was.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# app NAME PASSES ARGS...
app() {
    profile "$1" "${@:3}"
    expect "$1" '[.stages[] | select(.kind == "render")] | length' "$2"
    expect "$1" '[.complete, .frame.drift, .frame.picture.after_looping]' '[true, false, "same"]'
    expect "$1" 'warns("skipped|replayer|Left out")' false
    expect "$1" '.frame | 0 < .active.mean and .active.mean <= .total.mean and .total.margin > 0' true
    expect "$1" 'all(.stages[]; .duration.mean > 0 and .duration.margin >= 0)' true
    expect "$1" '[.stages[].name] | length == (unique | length)' true
    expect "$1" 'counter("fragment_invocations").mean > 0' true
}

app vkcube 1 -- vkcube
expect vkcube 'counter("input_vertices") | [.mean, .margin, .type]' '[36, 0, "sum"]'
expect vkcube '.stages[0] | [.width, .height, .draws, (.attachments[] | .role, .load, .store)]' \
    '[500, 500, 1, "color", "clear", "store", "depth", "clear", "dont_care"]'
expect vkcube '[.tasks[].name]' '["Capture", "Screenshot", "Timing", "Counters"]'
expect vkcube '.device | [(.driver | test("llvmpipe Mesa")), (.serial | test("[1-9a-f]"))]' \
    '[true, true]'
app gears 3 -- vkd3d-gears
expect gears 'each("input_vertices")' '[0, 0, 2400]'
# A scene ends after 10 s by default, which on a busy machine is before frame 60.
app blur 11 --gl zink -- glmark2 -b desktop:effect=blur:duration=600
app shadow 3 --gl zink -- glmark2 -b shadow:duration=600
app buffer 1 --gl zink -- glmark2 -b buffer:update-method=map:duration=600
app first-frame 1 --frame 1 -- vkcube
check "no process or temporary file is left" is_tidy

# The captures that were kept on the side hold the same frames.
needs_program gfxrecon-replay
draws=$(gfxrecon-convert --output stdout "$(capture_of shadow)" | grep -o '"vkCmdDraw[A-Za-z]*' | sort -u)
check "Zink makes no multi-draws, which the capture would garble" test "$draws" = '"vkCmdDraw'
start_display
for name in vkcube gears blur shadow buffer; do
    plain_replay --screenshots 1 --screenshot-prefix "$name" "$(capture_of "$name")" >/dev/null
    check "$name: the picture is the replayer's own" \
        same-picture "$name.passtime" "$name"_frame_*.bmp
done
