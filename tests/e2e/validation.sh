# The validation layer, below ours, reports no kind of error that a replay without ours lacks.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# Under a sanitizer the validation layer takes minutes, and other tests run the same code of ours.
[[ -z ${PASSTIME_SANITIZER:-} ]] || exit 77

validation=VK_LAYER_KHRONOS_validation
wrap_replayer <<'END'
VK_LOADER_DEBUG=layer exec "$replayer" "$@" >>"$work/ours.log" 2>&1
END
start_display

# Validation 1.3.239 reports 03227 even where the query's end is the buffer's last command. The test
# layer checks that rule itself.
kinds() {
    { grep -aoE 'Validation Error: \[ [^ ]+|TEST LAYER ERROR.*' "$1" | grep -v -e -03227 || true; } |
        sort -u
}

is_below_ours() {
    grep -m2 -aE "^LAYER: +VK_LAYER_(PASSTIME_profiler|KHRONOS_validation)" ours.log |
        tr -d ' \n' | grep -q "profiler.*$validation"
}

# validate NAME ARGS...: the app has a window, since only our layer can replay a headless one.
validate() {
    local layers=$validation${VK_INSTANCE_LAYERS:+:$VK_INSTANCE_LAYERS}
    rm -f ours.log
    VK_INSTANCE_LAYERS=$layers profile "$@"
    VK_INSTANCE_LAYERS=$layers plain_replay "$(capture_of "$1")" >plain.log 2>&1 ||
        fail "$1: the plain replay failed"
    check "$1: the validation layer ran below ours" is_below_ours
    new=$(comm -13 <(kinds plain.log) <(kinds ours.log))
    check "$1: no new kind of error $new" test -z "$new"
}

validate sample --frame 2 --isolate -- passtime-sample
validate vkcube -- vkcube
validate first-frame --frame 1 -- vkcube
validate gears -- vkd3d-gears
for scene in desktop:effect=blur shadow buffer:update-method=map; do
    validate "${scene%%:*}" --gl zink --frame 10 -- glmark2 -b "$scene"
done

validate_case() {
    validate "$1$2" --frame 3 -- passtime-testapp "$1"
}
for name in entry-points labels suspend secondaries secondary-twice buffer-twice multiview \
    semaphore polled-fence host-wait events own-queries layouts drift-depth drift-blend drift-mapped; do
    validate_case "$name" ""
done

# validate_experiments NAME STAGE: just after `validate NAME`, whose plain replay it goes by.
validate_experiments() {
    rm ours.log
    VK_INSTANCE_LAYERS=$validation run 0 explain "$1.passtime" --stage "$2" --rounds 3
    check "$1, $2: the validation layer ran below ours" is_below_ours
    new=$(comm -13 <(kinds plain.log) <(kinds ours.log))
    check "$1, $2: no new kind of error in the experiments $new" test -z "$new"
}
validate linked --frame 1 -- passtime-testapp linked
validate_experiments linked Pixels
validate_experiments linked Geometry

use_test_layer queues,counters,other-gpu
for name in two-queues secondaries secondary-twice suspend multiview; do
    validate_case "$name" -counters
done
