# How an app is started, followed and stopped: launchers, standard input, and its time to save.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

cube="vkcube --width 64 --height 64"
quick=(--frame 3 --no-capture --counters input_vertices)
recorded() {
    run "${STATUS:-0}" "$1" --format json -o "$1.passtime" --force "${@:2}"
    cp out "$1.json"
}

# ---- A save takes 2 s, writes more than a terminal holds, and needs the display. ----
cat >saver <<END
save() {
    for block in 1 2 3 4; do echo "block \$block" && seq 5000 >&2 && sleep 0.5; done >save.dat
    $cube --c 1 && echo END >>save.dat
    exit
}
trap save TERM
$cube & wait
END
has_saved() { grep -q END save.dat && rm save.dat; }
profile saver "${quick[@]}" -- bash saver
check "the app saves after a frame profile" has_saved
recorded live --duration 1 -- bash saver
check "and after live bars" has_saved
check "nothing is said of a kill" test -z "$(grep killed err)"
passtime system -o killed.passtime -- bash saver >/dev/null 2>&1 </dev/null &
eventually test -e killed.passtime
kill -KILL $!
eventually is_tidy
check "and after passtime is killed" has_saved

echo 'devices: {local: {stop_timeout: 1}}' >hasty.yaml
profile hasty --config hasty.yaml "${quick[@]}" -- bash saver
says "bash had not ended 1 s after SIGTERM, and was killed" stop_timeout
recorded system --config hasty.yaml --duration 1 -- bash saver
says "was killed"
check "those saves were cut off" test -z "$(grep END save.dat)"

# A signal ends the wait. The capture is saved by then, and the app still has its time.
passtime frame --frame 3 --loops 2 --format json -o impatient.passtime -- bash -c \
    "trap 'until [ -e go ]; do sleep 0.1; done; $cube --c 1 && echo END >save.dat; exit' TERM; $cube & wait" \
    >impatient.json 2>err </dev/null &
eventually grep -q "waiting up to 10 s" err
kill -TERM $!
check "a signal ends the wait for the app" wait $!
! has_gfxreconstruct || expect impatient '.capture.frame' 3
touch go
eventually is_tidy
check "which saves all the same" has_saved

# ---- Launchers that leave the game in the background. ----
profile behind "${quick[@]}" -- sh -c "(sleep 1; exec $cube) >game.log 2>&1 &"
expect behind .frame.process '"vkcube"'
recorded live -- sh -c "$cube --c 5; (sleep 1; exec $cube --c 30) >game.log 2>&1 &"
expect live '[.frames.windows[].count] | length' 2
recorded live -- sh -c "sleep 1000 >server.log & setsid sleep 1000 & exec $cube --c 30"
expect live '[.complete, .frames.count > 20]' '[true, true]'
passtime live -o crash.passtime -- sh -c "$cube >game.log 2>&1 & echo \$! >game.pid" \
    >out 2>err </dev/null &
eventually test -e crash.passtime
kill -SEGV "$(<game.pid)"
wait $! && fail "exit code 0 after a crash"
says "crashed with signal 11"
check "nothing is left of them" is_tidy

passtime live -o orphans.passtime -- sh -c "setsid sleep 1000 & $cube & wait" \
    >/dev/null 2>&1 </dev/null &
host=$!
eventually test -e orphans.passtime
reaper=$(pgrep -P "$host")
worker=$(pgrep -P "$reaper")
check "no other process goes by the agent's name" test -z "$(pgrep -P "$worker" -f passtime-agent)"
kill -STOP "$reaper" "$worker"
kill -KILL "$reaper" "$worker"
wait "$host" && fail "exit code 0 without an agent"
has_none() { [[ -z $(our_processes) ]]; }
check "no process survives a kill of both agents" eventually has_none

# ---- Standard input. ----
seq 100000 >numbers
reader=(sh -c "cat >>got; exec $cube --c 30")
passtime frame "${quick[@]}" --loops 4 --launches 2 -o piped.passtime -- "${reader[@]}" \
    < <(cat numbers) >/dev/null
check "each launch gets all of a pipe" cmp got <(cat numbers numbers)
rm got
passtime shaders piped.passtime --relaunch -o shaders <numbers >/dev/null
check "and so does a relaunch" cmp got numbers
for kind in live system validate; do
    rm got
    passtime "$kind" -- "${reader[@]}" <numbers >/dev/null
    check "$kind gives the app its input" cmp got numbers
done
# shellcheck disable=SC2086
rest=$(seq 3 | { passtime live -- $cube --c 5 >/dev/null && cat; })
check "input that the app does not read is left to the shell" test "$rest" = "$(seq 3)"
