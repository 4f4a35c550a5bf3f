# Choosing what to capture by time, by submits and by process, and apps that take SIGSEGV.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# Frame N of these cases dispatches N groups, so the work shows which frame it really is.
is_its_frame() {
    expect "$1" 'stage("Mapped").counters.compute_invocations.mean == 64 * .capture.frame' true
}
mapped=(passtime-testapp mapped)

check "manual captures work" test-triggers

profile polled --after 0.5 -- "${mapped[@]}" --headless
is_its_frame polled
profile exported --after 0.1 --env LD_PRELOAD="$BUILD/tests/bin/gfxreconstruct-exported.so" -- \
    "${mapped[@]}" --headless
is_its_frame exported
hotkey=(--env LD_PRELOAD="$BUILD/tests/bin/gfxreconstruct-hotkey.so")
profile pressed --after 0.1 "${hotkey[@]}" -- "${mapped[@]}"
is_its_frame pressed
run 1 frame --after 0.1 "${hotkey[@]}" -- "${mapped[@]}" --headless
says "only by a key in an X11 window" "--frame"
run 1 frame --after 60 -- "${mapped[@]}" --headless --frames 3
says "after 3 frames, before one was captured"

# Another Vulkan child presents all the while, and the script itself exits at once.
profile child --after 0.1 --process passtime-testapp -- \
    sh -c 'passtime-sample --headless --size 8x8 & (exec passtime-testapp mapped --headless) &'
is_its_frame child
expect child .app '"passtime-testapp"'
run 1 frame --after 0.1 --process game -- sh -c 'exec passtime-sample --headless --frames 2'
says "no process named game"
# With no name given, whichever gets there first is captured, and neither spoils the other's file.
profile twins --frame 4 -- sh -c "${mapped[*]} --headless & ${mapped[*]} --headless"
is_its_frame twins

profile range --submits 3-5 -- passtime-testapp compute-only --headless
expect range 'each("compute_invocations")' '[192, 256, 320]'
profile part --submits 2 --capture "$(capture_of range)"
expect part '[each("compute_invocations"), warns("presents")]' '[[128], false]'
profile trimmed --submits 1 --capture "$(capture_of polled)"
is_its_frame trimmed
profile last --submits 4 -- passtime-testapp compute-only --headless --frames 4
expect last 'each("compute_invocations")' '[256]'
run 1 frame --submits 5-6 --capture "$(capture_of range)"
says "no submit 6" "--submits can go up to 5"
run 1 frame --submits 9 -- passtime-testapp compute-only --headless --frames 4
says "after 4 submits" "--submits can go up to 4"
run 1 frame -- passtime-testapp compute-only --headless --frames 7
says "made 7 submits" "--submits 1-7"
run 1 frame --submits 2-3 -- "${mapped[@]}" --headless
says "frame 2 ends after submit 2" "cannot span a present"

for name in early-handler early-block late-handler late-block; do
    test_case "$name"
    is_its_frame "$name"
    restarts=$(grep -c "started again with slower tracking" err || true)
    check "$name: started again $restarts times" \
        test "$restarts" = "$([[ $name == late-* ]] && echo 1 || echo 0)"
done
check "no process or temporary file is left" is_tidy
