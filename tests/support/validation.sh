# shellcheck shell=bash
# Runs an app under the validation layer, alone and below ours, and compares the kinds of error.
validation=VK_LAYER_KHRONOS_validation
export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT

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

# profile_validated NAME 'OPTIONS' COMMAND...: its output goes to ours.log.
profile_validated() {
    local options
    read -ra options <<<"$2"
    rm -f ours.log
    VK_INSTANCE_LAYERS=$validation${VK_INSTANCE_LAYERS:+:$VK_INSTANCE_LAYERS} \
        profile "$1" --no-capture "${options[@]}" \
        -- sh -c 'VK_LOADER_DEBUG=layer exec "$@" >>ours.log 2>&1' sh "${@:3}"
}

# validate NAME 'OPTIONS' COMMAND...: the command must end by itself.
validate() {
    profile_validated "$@"
    VK_INSTANCE_LAYERS=$validation${VK_INSTANCE_LAYERS:+:$VK_INSTANCE_LAYERS} "${@:3}" >plain.log 2>&1 ||
        fail "$1: the app alone failed"
    has_nothing_new "$1"
}
