# shellcheck shell=bash
# Shared by the end-to-end tests: a private folder and cache, no display, lavapipe, and checks.
set -euo pipefail

work=$(mktemp -d)
background=()
finish() {
    local status=$?
    ((${#background[@]} == 0)) || kill "${background[@]}" 2>/dev/null || true
    wait
    rm -rf "$work"
    ((status != 0 || failures == 0)) || status=1
    exit "$status"
}
checks=0 failures=0
trap finish EXIT
cd "$work"

export XDG_CACHE_HOME=$work/cache XDG_CONFIG_HOME=$work/config XDG_STATE_HOME=$work/state
export XDG_RUNTIME_DIR=$work PASSTIME_QUEUE_FOLDER=$work PASSTIME_NO_VALIDATE=1 LC_ALL=C.UTF-8
export ANDROID_ADB_SERVER_PORT=0 ANDROID_USER_HOME=$work/android # none of the user's
unset DISPLAY WAYLAND_DISPLAY VK_INSTANCE_LAYERS VK_LAYER_PATH VULKAN_SDK
# PASSTIME_TEST_DRIVER names another driver's manifest; some expected counts are lavapipe's.
lavapipe=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
[[ -e $lavapipe ]] || lavapipe=/usr/share/vulkan/icd.d/lvp_icd.json
VK_ICD_FILENAMES=${PASSTIME_TEST_DRIVER:-$lavapipe}
export VK_ICD_FILENAMES
export PATH=$BUILD:$BUILD/tests/bin:$PATH
replayer=$(command -v gfxrecon-replay || true)

has_gfxreconstruct() { command -v gfxrecon-replay >/dev/null; }

# Ends the test here, unless that program is installed. With no check made, it counts as skipped.
needs_program() {
    ! command -v "$1" >/dev/null || return 0
    echo "skipped from here on: $1 is not installed"
    exit $((checks == 0 ? 77 : 0))
}

# is_below_ours LAYER LOG: by what the loader printed with VK_LOADER_DEBUG=layer.
is_below_ours() {
    grep -aoE "LAYER: +(VK_LAYER_PASSTIME_profiler|$1)$" "$2" | sed -n 1,2p | tr -d ' \n' |
        grep -q "profiler.*$1"
}

# From now on, this machine has every program but GFXReconstruct's.
hide_gfxreconstruct() {
    local folder folders kept=""
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        if [[ -e $folder/gfxrecon-replay ]]; then
            mkdir -p "$work/without$folder"
            cp -sf "$folder"/* "$work/without$folder" 2>/dev/null || true
            folder=$work/without$folder
            rm "$folder"/gfxrecon*
        fi
        kept+=${kept:+:}$folder
    done
    PATH=$kept
}

pass() {
    echo "ok: $1"
    checks=$((checks + 1))
}

fail() {
    echo "FAILED: $1"
    checks=$((checks + 1)) failures=$((failures + 1))
}

# check WHAT COMMAND...
check() {
    local what=$1
    shift
    if "$@"; then pass "$what"; else fail "$what"; fi
}

# run STATUS ARGS...: runs passtime, with its output in `out` and `err`, and checks its exit code.
run() {
    local wanted=$1 status=0
    shift
    passtime "$@" >out 2>err </dev/null || status=$?
    ((status == wanted)) && return
    fail "passtime $* exited with $status, not $wanted"
    cat err
}

# ends_with STATUS PID: waits for that child, and checks its exit code.
ends_with() {
    local status=0
    wait "$2" 2>/dev/null || status=$?
    check "it ends with $1, and ended with $status" test "$status" = "$1"
}

# profile NAME ARGS...: a short profile, saved as NAME.passtime, with its report in NAME.json.
profile() {
    local name=$1
    shift
    run "${STATUS:-0}" frame --loops 2 --format json -o "$name.passtime" "$@"
    cp out "$name.json"
}

# test_case NAME [ARGS...]: the same for a case of the test app.
test_case() {
    profile "$1" --frame 3 "${@:2}" -- passtime-testapp "$1" --headless
}

# expect NAME FILTER VALUE: the jq filter gives that JSON on the profile's report. `doubts` are the
# warnings that do not depend on how busy the machine is.
expect() {
    local got
    got=$(jq -c 'def stage($name): .stages[] | select(.name == $name);
        def counter($id): .counters[] | select(.id == $id);
        def each($id): [.stages[].counters[$id].mean];
        def doubts: [.frame.warnings[] | select(test("used the device|other programs|margin") | not)];
        def warns($words): any(.frame.warnings[]; test($words));'"$2" "$1.json" 2>&1) || true
    if jq -se --argjson wanted "$3" '. == [$wanted]' <<<"$got" >/dev/null 2>&1; then
        pass "$1: $2"
    else
        fail "$1: $2 is $got, not $3"
    fi
}

# says WORDS...: the last run's standard error has each of them.
says() {
    local words
    for words; do
        grep -qF -- "$words" err && pass "says \"$words\"" && continue
        fail "does not say \"$words\""
        cat err
    done
}

# eventually COMMAND...: waits for it to succeed.
eventually() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.1
    done
    return 1
}

# The processes that passtime started here: all of them inherit our cache folder.
our_processes() {
    local file
    { grep -lsaF "XDG_CACHE_HOME=$work/cache" /proc/[0-9]*/environ || true; } |
        while read -r file; do
            grep -sxE 'passtime.*|gfxrecon-replay|Xvfb|vkcube|sleep' "${file%environ}comm" |
                sed "s|^|${file//[^0-9]/} |" || true
        done
}

is_tidy() {
    [[ -z $(our_processes) ]] && ! compgen -G "$XDG_CACHE_HOME/passtime/work-*" >/dev/null
}

start_display() {
    Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x1024x24 3>display >/dev/null 2>&1 &
    background+=($!)
    eventually test -s display
    own_display=:$(<display)
}

# plain_replay ARGS...: gfxrecon-replay with nothing of passtime's. Needs start_display.
plain_replay() {
    DISPLAY=$own_display "$replayer" "$@"
}

capture_of() {
    jq -r .capture.path "$1.json"
}

# Puts the test layer, with those behaviours, below passtime's in what follows.
use_test_layer() {
    export PASSTIME_TEST_LAYER=$1 VK_INSTANCE_LAYERS=VK_LAYER_PASSTIME_test
    export VK_LAYER_PATH=/usr/share/vulkan/explicit_layer.d:$BUILD/tests/bin
}

# wrap_replayer <<<SCRIPT: from now on that shell script runs in the replayer's place.
wrap_replayer() {
    mkdir -p wrapper
    { printf '#!/bin/bash\nreplayer=%q work=%q\n' "$replayer" "$work" && cat; } \
        >wrapper/gfxrecon-replay
    chmod +x wrapper/gfxrecon-replay
    PATH=$work/wrapper:$PATH
}
