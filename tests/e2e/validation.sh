# The validation layer, below ours and checking synchronisation too, reports no kind of error that
# the app alone lacks.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# Under a sanitizer the validation layer takes minutes, and other tests run the same code of ours.
[[ -z ${PASSTIME_SANITIZER:-} ]] || exit 77

# shellcheck source=tests/support/validation.sh
source "$SOURCE/tests/support/validation.sh"
start_display
export DISPLAY=$own_display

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
