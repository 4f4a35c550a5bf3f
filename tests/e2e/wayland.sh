# An app with a Wayland window, under a compositor without a screen.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
needs_program weston
cube=(vkcube --wsi wayland)
! command -v vkcube-wayland >/dev/null || cube=(vkcube-wayland)

weston --backend=headless-backend.so --use-pixman --no-config \
    --width=640 --height=512 --socket=wayland-test --idle-time=0 >weston.log 2>&1 &
background+=($!)
eventually test -S wayland-test || { cat weston.log && exit 1; }
export WAYLAND_DISPLAY=wayland-test

profile numbered --frame 10 -- "${cube[@]}"
profile triggered --after 0.5 -- "${cube[@]}"
for name in numbered triggered; do
    expect $name '[.complete, counter("input_vertices").mean, .frame.picture.width >= 500]' \
        '[true, 36, true]'
    ! has_gfxreconstruct || expect $name '.capture.frame == .frame.number' true
done
if has_gfxreconstruct; then
    run 0 export numbered.passtime --to png --stage 0 -o stage.png
    check "its capture replays without a compositor" test -s stage.png
fi

# The compositor paces FIFO at 40 or 60 Hz, by its version. A busy machine can only slow it or make it
# uneven, and then the display is not the limit.
run 0 live --duration 2 --format json -o live.passtime -- "${cube[@]}" --width 64 --height 64
cp out live.json
expect live '.frames | [.count > 0, .vsync, .p50 > 15e6]' '[true, true, true]'
expect live '.frames.bound_because | test("CPU takes [0-9]+%.*GPU.* busy for [0-9]+%")' true
if jq -e '.frames | (.parts.wait - .gpu) / .mean > 0.5 and .p95 < 1.14 * .p50 and
    any(.p50 * (40, 60) / 1e9 - 1; fabs < 0.014)' live.json >/dev/null; then
    expect live .frames.bound '"vsync"'
else
    echo "the machine is too busy for an even pace: $(jq -c '.frames | [.p50, .p95]' live.json)"
fi
run 0 live --format json -o mailbox.passtime -- "${cube[@]}" --present_mode 1 --c 60
cp out mailbox.json
expect mailbox '.frames | [.vsync, .bound == "vsync"]' '[false, false]'
# A pass without a label has the name that a frame profile gives it.
expect mailbox '[.passes[].name]' "$(jq '[.stages[].name]' numbered.json)"
check "no process or temporary file is left" is_tidy
