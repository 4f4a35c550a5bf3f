# Choosing the frame by time, by submits, by process and by window, and apps that take SIGSEGV.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# Frame N of these cases dispatches N groups, so the work shows which frame it really is.
is_its_frame() {
    expect "$1" 'stage("Mapped").counters.compute_invocations.mean == 64 * .frame.number' true
}
mapped=(passtime-testapp mapped)

profile timed --after 0.5 -- "${mapped[@]}" --headless
is_its_frame timed
profile windowed --after 0.1 --no-capture -- "${mapped[@]}"
is_its_frame windowed
run 1 frame --after 60 -- "${mapped[@]}" --headless --frames 3
says "after 3 frames, before one was captured"

# Another Vulkan child presents all the while, and the script itself exits at once.
profile child --after 0.1 --process passtime-testapp -- \
    sh -c 'passtime-sample --headless --size 8x8 & (exec passtime-testapp mapped --headless) &'
is_its_frame child
expect child '[.app, .frame.process]' '["passtime-testapp", "passtime-testapp"]'
run 1 frame --after 0.1 --process game -- sh -c 'exec passtime-sample --headless --frames 2'
says "no process named game"
# With no name given, whichever gets there first is captured, and neither spoils the other's file.
profile twins --frame 4 -- sh -c "${mapped[*]} --headless & ${mapped[*]} --headless"
is_its_frame twins

profile range --submits 3-5 -- passtime-testapp compute-only --headless
expect range 'each("compute_invocations")' '[192, 256, 320]'
profile last --submits 4 -- passtime-testapp compute-only --headless --frames 4
expect last 'each("compute_invocations")' '[256]'
run 1 frame --submits 9 -- passtime-testapp compute-only --headless --frames 4
says "after 4 submits" "--submits can go up to 4"
run 1 frame -- passtime-testapp compute-only --headless --frames 7
says "made 7 submits" "--submits 1-7"
profile spanning --submits 2-3 -- "${mapped[@]}" --headless
expect spanning '[.frame.segments, counter("compute_invocations").mean, .capture]' '[2, 320, null]'

for name in early-handler early-block late-handler late-block; do
    test_case "$name"
    is_its_frame "$name"
done
check "no process or temporary file is left" is_tidy

needs_program gfxrecon-replay
profile part --submits 2 --capture "$(capture_of range)"
expect part '[each("compute_invocations"), warns("presents")]' '[[128], false]'
run 1 frame --submits 5-6 --capture "$(capture_of range)"
says "no submit 6" "--submits can go up to 5"
profile trimmed --submits 1 --capture "$(capture_of timed)"
expect trimmed 'each("compute_invocations")' "$(jq '[.stages[].counters.compute_invocations.mean]' timed.json)"
