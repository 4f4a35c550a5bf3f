# Each failure names its cause and the next step, exits as documented, and leaves nothing behind.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

run 1 frame -- no-such-app
says "no-such-app: No such file" "give its path"
run 1 frame -- true
says "never used Vulkan" "--gl zink"
run 1 frame -- sh -c 'printf "\033[31mbad\033]0;title\007 config\n"; exit 3'
says "exited with code 3" "bad?]0;title? config"
run 1 frame --watchdog 1 -- sh -c 'setsid sleep 500 & trap "" TERM; sleep 500'
says "never used Vulkan" "--watchdog"
run 1 frame -- vkcube --c 7
says "after 7 frames, before frame 60" "--frame 7"
run 1 frame -- passtime-testapp crash --headless
says "crashed with signal 11" "--frame 4"
run 1 frame --watchdog 2 -- passtime-testapp never-presents --headless
says "presented no frame for 2 s"
run 1 frame --cwd nowhere -- vkcube
says "cannot start the app in nowhere"
mkdir bare
ln -s "$BUILD/passtime" "$(command -v cat)" "$(command -v grep)" bare
PATH=$work/bare run 1 frame --sample
says "gfxrecon-replay is not on PATH" "apt install gfxreconstruct"
ln -s "$replayer" "$(command -v vkcube)" bare
PATH=$work/bare run 1 frame -- vkcube
says "It had no display" "apt install xvfb"
check "no profile is saved without a capture" test -z "$(compgen -G '*.passtime')"
check "no process or temporary file is left" is_tidy

for words in "" "nonsense" "frame" "frame --frame 0 vkcube" "frame --frame" "frame --loops x vkcube" \
    "frame --gl dx vkcube" "frame --capture a.gfxr vkcube" "frame --what" "frame -d moon vkcube" \
    "frame --precision 2 vkcube" "report" "report a b" "report --format xml a"; do
    read -ra arguments <<<"$words"
    run 2 "${arguments[@]}"
    says "--help"
done

# A launcher's first Vulkan child presents too, but is not the one asked for.
profile good --frame 3 --process passtime-testapp -- \
    sh -c 'passtime-sample --headless --frames 5; passtime-testapp semaphore --headless'
expect good '.stages[0].name' '"First"'
capture=$(capture_of good)
cp good.passtime before
run 1 frame --capture "$capture" -o good.passtime
says "exists" "--force"
run 1 frame --force -o good.passtime -- true
check "a failed run replaces nothing" cmp before good.passtime
run 1 frame --capture "$capture" -o nowhere/a.passtime
says "cannot write nowhere/a.passtime"

(
    use_test_layer hang
    run 1 frame --capture "$capture" --watchdog 1
    says "the replay hung" "--watchdog"
    use_test_layer crash
    run 1 frame --capture "$capture"
    says "crashed with signal 6"
    exit "$failures"
) || fail "a replay that hangs or crashes"

# The job names its mode, so the wrapper can spoil one task alone.
wrap_replayer <<'END'
if grep -qaF "$(<"$work/mode")" "$PASSTIME_JOB"; then
    [[ -e $work/stall ]] || exit 9
    touch "$work/stalled"
    exec sleep 500
fi
exec "$replayer" "$@"
END
echo timing >mode
STATUS=1 profile partial --capture "$capture"
says "Timing failed" "exited with code 9"
expect partial '[.complete, [.tasks[].state], .frame.total.mean, counter("input_vertices").mean]' \
    '[false, ["done", "done", "failed", "done"], null, 18]'

# interrupt SIGNAL WHOM STATUS STATE: during the Counters task.
interrupt() {
    local status=0 name=$1-$2 target
    rm -f stalled
    passtime frame --capture "$capture" --loops 2 -o "$name.passtime" >out 2>err &
    local host=$!
    eventually test -e stalled
    case $2 in
    host) target=$host ;;
    janitor) target=$(pgrep -P "$host") ;;
    worker) target=$(pgrep -P "$(pgrep -P "$host")") ;;
    esac
    kill "-$1" "$target"
    wait "$host" 2>/dev/null || status=$?
    check "$name: exit code $3" test "$status" = "$3"
    check "$name: nothing is left" eventually is_tidy
    passtime report "$name.passtime" --format json >"$name.json"
    expect "$name" '[.complete, .frame.total.mean > 0, .tasks[3].state]' "[false, true, \"$4\"]"
}
echo statistics >mode
touch stall
interrupt INT host 1 cancelled
says "interrupted" "passtime rerun"
interrupt KILL host 137 queued
interrupt KILL worker 1 failed
says "passtime-agent was ended by signal 9"
interrupt KILL janitor 1 failed
