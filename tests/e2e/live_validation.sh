# In live mode, the validation layer below ours reports no kind of error that the app alone lacks.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
start_display

kinds() {
    { grep -aoE 'Validation Error: \[ [^ ]+|TEST LAYER ERROR.*' "$1" || true; } | sort -u
}

# validate NAME TIMED COMMAND...: TIMED is whether its frames have a GPU time.
validate() {
    local name=$1$disguise layers=VK_LAYER_KHRONOS_validation${VK_INSTANCE_LAYERS:+:$VK_INSTANCE_LAYERS}
    DISPLAY=$own_display VK_INSTANCE_LAYERS=$layers "${@:3}" >plain.log 2>&1 ||
        fail "$name: the app alone failed"
    DISPLAY=$own_display VK_INSTANCE_LAYERS=$layers run 0 live --format json -o "$name.passtime" \
        -- sh -c 'VK_LOADER_DEBUG=layer exec "$@" >ours.log 2>&1' sh "${@:3}"
    cp out "$name.json"
    check "$name: the validation layer ran below ours" is_below_ours VK_LAYER_KHRONOS_validation ours.log
    new=$(comm -13 <(kinds plain.log) <(kinds ours.log))
    check "$name: no new kind of error $new" test -z "$new"
    expect "$name" '[.frames.count, .frames.gpu_frames > 0]' "[6,$2]"
}

validate_all() {
    validate sample true passtime-sample --size 64x64 --frames 6
    validate vkcube true vkcube --c 6
    for name in secondaries multiview "$@"; do
        validate "$name" true passtime-testapp "$name" --frames 6
    done
    for name in suspend buffer-twice; do
        validate "$name" false passtime-testapp "$name" --frames 6
    done
}

disguise=""
validate_all
disguise=-other-gpu
use_test_layer queues,other-gpu
validate_all two-queues
