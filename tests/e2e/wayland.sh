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

run 0 live --duration 1 --format json -o live.passtime -- "${cube[@]}"
cp out live.json
expect live '.frames.count > 0' true
check "no process or temporary file is left" is_tidy
