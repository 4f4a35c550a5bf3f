# The validation layer, below ours and checking synchronisation too, reports no kind of error that
# the app alone lacks.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# Under a sanitizer the validation layer takes minutes, and other tests run the same code of ours.
[[ -z ${PASSTIME_SANITIZER:-} ]] || exit 77

validation=VK_LAYER_KHRONOS_validation
start_display
export DISPLAY=$own_display VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT

# Validation 1.3.239 reports 03227 even where the query's end is the buffer's last command. The test
# layer checks that rule itself.
# Validation 1.4.309 forgets an image's writes at a wait for an idle queue. If an earlier frame is
# presented only after that wait, it takes the image's next present for one that follows its last
# with nothing between. An app alone gets that report too, as soon as it adds such a wait.
kinds() {
    sed '/SYNC-HAZARD-WRITE-AFTER-PRESENT/{N;/\nvkQueuePresentKHR.*by another vkQueuePresentKHR/d}' "$1" |
        { grep -aoE 'Validation Error: \[ [^ ]+|Validation Warning: \[ [^ ]+MemoryBarrier[^ ]+|TEST LAYER ERROR.*' | grep -v -e -03227 || true; } |
        sort -u
}

# has_nothing_new NAME
has_nothing_new() {
    check "$1: the validation layer ran below ours" is_below_ours "$validation" ours.log
    new=$(comm -13 <(kinds plain.log) <(kinds ours.log))
    check "$1: no new kind of error $new" test -z "$new"
    [[ -z $new ]] || grep -aF -m 2 -A 3 "${new%%$'\n'*}" ours.log
}

# validate NAME 'OPTIONS' COMMAND...: the command must end by itself.
validate() {
    local layers=$validation${VK_INSTANCE_LAYERS:+:$VK_INSTANCE_LAYERS} options
    read -ra options <<<"$2"
    rm -f ours.log
    VK_INSTANCE_LAYERS=$layers profile "$1" --no-capture "${options[@]}" \
        -- sh -c 'VK_LOADER_DEBUG=layer exec "$@" >>ours.log 2>&1' sh "${@:3}"
    VK_INSTANCE_LAYERS=$layers "${@:3}" >plain.log 2>&1 || fail "$1: the app alone failed"
    has_nothing_new "$1"
}

validate_case() {
    validate "$1$2" "--frame 3" passtime-testapp "$1" --frames 5
}

validate_case hazard ""
check "a hazard is seen" grep -q SYNC-HAZARD-WRITE-AFTER-WRITE ours.log

validate sample "--frame 2 --isolate" passtime-sample --frames 4
validate vkcube "" vkcube --c 62
validate first-frame "--frame 1" vkcube --c 3
# glmark2 closes its display without waiting for Zink's thread, which may then present to a freed
# connection. GALLIUM_THREAD=0 has Zink present on the app's thread, so that glmark2 can end well.
for scene in desktop:effect=blur shadow buffer:update-method=map; do
    validate "${scene%%:*}" "--gl zink --frame 10" env GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1 \
        MESA_LOADER_DRIVER_OVERRIDE=zink GALLIUM_THREAD=0 glmark2 -s 200x150 -b "$scene:nframes=14"
done

for name in entry-points unlabelled labels suspend secondaries secondary-twice buffer-twice multiview \
    semaphore polled-fence host-wait events own-queries layouts mapped threads \
    drift-{depth,blend,indirect,mapped,waiting}; do
    validate_case "$name" ""
done
# Validation 1.3.239 hangs by itself in a wait for a value that the timeline skips, and so does
# lavapipe from 25 on when a forked child exits.
for name in $(passtime-cases | grep -v -e skipped-value -e fork-exit); do
    validate "$name" "" passtime-cases "$name" 62
done

# validate_experiments NAME STAGE: just after `validate NAME`, whose plain run it goes by.
validate_experiments() {
    rm ours.log
    VK_INSTANCE_LAYERS=$validation${VK_INSTANCE_LAYERS:+:$VK_INSTANCE_LAYERS} run 0 explain "$1.passtime" --relaunch --stage "$2" --rounds 3
    has_nothing_new "$1, experiments on $2"
}
validate linked "--frame 1" passtime-testapp linked --frames 3
validate_experiments linked Pixels
validate_experiments linked Geometry

validate pictures "--frame 2" passtime-testapp pictures --frames 4
rm ours.log
for words in '--image overdraw' '--stage Samples --image depth' '--stage Cutout --draw 2' \
    '--stage Views --layer 1'; do
    read -ra options <<<"$words"
    VK_INSTANCE_LAYERS=$validation run 0 export pictures.passtime --relaunch --to png "${options[@]}"
done
check "its passes loop alone" env VK_INSTANCE_LAYERS=$validation \
    lone-pass 2 sh -c 'exec passtime-testapp pictures >>ours.log 2>&1'
has_nothing_new "pictures, overdraw, and passes alone"

use_test_layer queues,counters,other-gpu
for name in two-queues secondaries secondary-twice suspend multiview; do
    validate_case "$name" -counters
done

# On a GPU the host runs ahead, and semaphores keep the loops apart.
use_test_layer queues,discrete-gpu
for name in two-queues drift-indirect events; do
    validate_case "$name" -discrete
done
for frame in 3 4 5; do
    validate "ownership-$frame" "--frame $frame" passtime-testapp ownership --frames 8
    check "the app alone hands over without a fault" test -z "$(kinds plain.log)"
done
validate linked-discrete "--frame 1" passtime-testapp linked --frames 3
validate_experiments linked-discrete Pixels
