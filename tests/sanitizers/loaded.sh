# A fault that is planted in the host, the agent or the layer does fail a test.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

declare -A reports=([address]=heap-use-after-free [undefined]="signed integer overflow"
    [thread]="data race")

# is_seen FAULT FILE ARGS...: even by a test that ignores the exit code.
is_seen() {
    ! PASSTIME_WRONG=$1 PASSTIME_WRONG_IN=$2 bash "$SOURCE/tests/sanitizers/watched.sh" \
        sh -c 'passtime "$@"; true' sh "${@:3}" >out 2>&1 </dev/null &&
        grep -qF "${reports[$1]}" out && grep -q 'sanitizers/options.c' out
}

app=(passtime-testapp threads --headless --frames 3)
bash "$SOURCE/tests/sanitizers/watched.sh" \
    passtime frame --no-capture --frame 2 --loops 1 -o sound.passtime -- "${app[@]}"
for fault in ${PASSTIME_SANITIZER//,/ }; do
    check "$fault, in the host" is_seen "$fault" passtime --version
    check "$fault, in the agent" is_seen "$fault" passtime-agent captures
    check "$fault, in the layer in an app" is_seen "$fault" libVkLayer_passtime.so live -- "${app[@]}"
    check "$fault, in the layer at a held frame" \
        is_seen "$fault" libVkLayer_passtime.so frame --no-capture --frame 2 --loops 1 -- "${app[@]}"
done
