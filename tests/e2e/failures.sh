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
ln -s "$(command -v vkcube)" bare
PATH=$work/bare run 1 frame -- vkcube
says "It had no display" "apt install xvfb"
check "no profile is saved without a frame" test -z "$(compgen -G '*.passtime')"
check "no process or temporary file is left" is_tidy

for words in "" "nonsense" "frame" "frame --frame 0 vkcube" "frame --frame" "frame --loops x vkcube" \
    "frame --gl dx vkcube" "frame --capture a.gfxr vkcube" "frame --what" "frame -d moon vkcube" \
    "frame --precision 2 vkcube" "report" "rerun a b" "report --format xml a"; do
    read -ra arguments <<<"$words"
    run 2 "${arguments[@]}"
    says "--help"
done

# A launcher's first Vulkan child presents too, but is not the one asked for.
profile good --frame 3 --process passtime-testapp -- \
    sh -c 'passtime-sample --headless --frames 5; passtime-testapp semaphore --headless'
expect good '.stages[0].name' '"First"'
profile layered --frame 3 --env VK_INSTANCE_LAYERS=VK_LAYER_PASSTIME_test --env PASSTIME_TEST_LAYER=other-gpu \
    --env VK_LAYER_PATH="$BUILD/tests/bin" -- passtime-testapp semaphore --headless
expect layered '[.complete, .device.model]' '[true, "Other test GPU"]'
cp good.passtime before
run 1 frame --sample -o good.passtime
says "exists" "--force"
run 1 frame --force -o good.passtime -- true
check "a failed run replaces nothing" cmp before good.passtime
run 1 frame --sample -o nowhere/a.passtime
says "cannot write nowhere/a.passtime"

# interrupt SIGNAL WHOM STATUS: while the frame is looped.
interrupt() {
    local status=0 name=$1-$2 target
    : >err # the background job may empty it only after the wait below has seen the last run
    passtime frame --frame 3 --loops 10000 -o "$name.passtime" -- passtime-testapp semaphore --headless \
        >out 2>err &
    local host=$!
    eventually grep -q Timing err
    case $2 in
    host) target=$host ;;
    reaper) target=$(pgrep -P "$host") ;;
    worker) target=$(pgrep -P "$(pgrep -P "$host")") ;;
    app) target=$(our_processes | awk '$2 ~ /^passtime-test/ { print $1 }') ;;
    esac
    kill "-$1" "$target"
    wait "$host" 2>/dev/null || status=$?
    check "$name: exit code $3" test "$status" = "$3"
    check "$name: nothing is left" eventually is_tidy
    passtime report "$name.passtime" --format json >"$name.json"
    expect "$name" '[.complete, .frame.picture.width, .tasks[2].state != "done"]' '[false, 256, true]'
}
interrupt INT host 1
says "interrupted" "passtime rerun"
interrupt KILL host 137
interrupt KILL worker 1
says "passtime-agent was ended by signal 9"
interrupt KILL reaper 1
interrupt KILL app 1
says "signal 9" "while its frame was held"

# ---- Captures ----
needs_program gfxrecon-replay
capture=$(capture_of good)
PATH=$work/bare run 1 frame --capture "$capture"
says "gfxrecon-replay is not on PATH" "apt install gfxreconstruct"

# An app that the capture layer kills is profiled all the same.
# shellcheck disable=SC2016 # the app's variable
profile allergic --frame 3 -- sh -c 'case $VK_INSTANCE_LAYERS in *gfxreconstruct*) kill -ABRT $$ ;; esac
    exec passtime-testapp semaphore --headless'
says "started again without"
expect allergic '[.complete, .capture, warns("No capture was kept"), counter("input_vertices").mean]' \
    '[true, null, true, 18]'

# A trigger's frame is captured through a newer layer's own function. A layer that cannot be
# triggered costs only the capture.
for build in exported hotkey; do
    profile "$build" --after 0.1 --env LD_PRELOAD="$BUILD/tests/bin/gfxreconstruct-$build.so" \
        -- passtime-testapp mapped --headless
done
expect exported '[.complete, .capture.frame == .frame.number]' '[true, true]'
expect hotkey '[.complete, .capture, warns("No capture was kept")]' '[true, null, true]'

(
    failures=0
    use_test_layer hang
    run 1 frame --capture "$capture" --watchdog 1
    says "the replay hung" "--watchdog"
    use_test_layer crash
    run 1 frame --capture "$capture"
    says "crashed with signal 6"
    exit "$failures"
) || fail "a replay that hangs or crashes"

wrap_replayer <<'END'
env >"$work/replay.env"
exec "$replayer" "$@"
END
profile with-env --frame 3 --env COLOUR=red -- passtime-testapp semaphore --headless
run 0 shaders with-env.passtime -o shaders
check "a replay has the app's variables" grep -qx COLOUR=red replay.env
check "and an allocator that keeps its memory" \
    test "$(grep -cE '^MALLOC_(TRIM|MMAP)_THRESHOLD_=[0-9]{8,}$' replay.env)" = 2
check "no process or temporary file is left" is_tidy
