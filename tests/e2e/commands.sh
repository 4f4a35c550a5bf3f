# `passtime diff --run`, and how two frames take turns. The machine may be busy, so it asserts no
# verdict on real times.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# Each launch notes its name, its first line of input, and how many others are running.
cat >app <<'END'
#!/bin/bash
read -r line
others=0
for file in running.*; do [[ -e $file ]] && kill -0 "${file#*.}" 2>/dev/null && others=$((others + 1)); done
: >"running.$$"
echo "$1 $line $others" >>launches
exec passtime-sample --headless --size 64x64 "${@:2}"
END
chmod +x app
quick=(--frame 2 --pairs 4 --format json)
launched() { cut -d' ' -f"$1" launches | tr -d '\n'; }

echo level3 | passtime diff "${quick[@]}" -o saved.passtime --run './app a' \
    --run "env LP_NUM_THREADS=1 TOKEN=hunter2 ./app 'b' --scale scene=4" >both.json 2>err
expect both '[.pairs, .sampling, .a.samples == .b.samples]' \
    '[4, {"held_at_once": true, "timed_out": false}, true]'
expect both 'stage("Scene").counters.input_vertices | .b.mean / .a.mean' 4
check "the sides are launched first in turn: $(launched 1)" test "$(launched 1)" = abbaabba
check "each meets the other: $(launched 3)" test "$(launched 3)" = 01111111
check "each gets the input" test "$(cut -d' ' -f2 launches | uniq)" = level3
run 0 report saved.passtime --format json
cp out saved.json
check "a saved comparison has the same changes" \
    diff <(jq '[.frame, .stages]' both.json) <(jq '[.frame, .stages]' saved.json)
check "it names the driver setting" grep -q "LP_NUM_THREADS=1 app" saved.json
unpack-profile saved.passtime >records
check "no other part of the command is in the file or a report" \
    test "$(cat records {both,saved}.json | grep -ac 'hunter2\|scene=4')" = 0
check "no other file is made" test "$(echo ./*.passtime)" = ./saved.passtime

passtime diff --frame 2 --format json --run './app a' --run './app b' --fail-above 0% \
    --time-limit 0.1 >late.json </dev/null || check "a limit ends it with 3 or 4" test $? -ge 3
expect late '[.pairs, .sampling.timed_out]' '[4, true]'

# ---- Frames that cannot be held at once ----
alone='exec flock --nonblock --no-fork lock ./app a'
rm launches
run 0 diff "${quick[@]}" --run "true; $alone" --run "true; $alone"
says "B does not run while A is held, so they take turns by launch"
cp out apart.json
expect apart '[.pairs, .sampling.held_at_once]' '[4, false]'

printf 'MemTotal: 8000000 kB\nMemAvailable: 1000 kB\n' >meminfo
if unshare -rm mount --bind meminfo /proc/meminfo 2>/dev/null; then
    rm launches
    unshare -rm sh -c 'mount --bind meminfo /proc/meminfo && exec "$@"' - \
        passtime diff "${quick[@]}" --run './app a' --run './app b' >short.json 2>err </dev/null
    says "the memory is too short for both"
    expect short '[.pairs, .sampling.held_at_once]' '[4, false]'
    check "none meets another: $(launched 3)" test -z "$(launched 3 | tr -d 0)"
fi

# ---- Nobody else gets the GPU while B is slow to start ----
passtime diff "${quick[@]}" --run './app a' --run \
    '[ -e slow ] || { touch slow; while [ ! -e go ]; do sleep 0.1; done; }; exec ./app b' \
    >/dev/null 2>err </dev/null &
comparing=$!
eventually test -e slow
passtime frame --no-capture --loops 1 --frame 1 --sample -- --size 64x64 >/dev/null 2>waiter </dev/null &
waiter=$!
sleep 3 # a lone agent would have given up its turn by now
check "another passtime waits" eventually grep -q "waiting for the GPU" waiter
check "and has not measured" test "$(grep -c Screenshot waiter)" = 0
touch go
ends_with 0 $comparing
ends_with 0 $waiter

# ---- Mistakes ----
run 2 diff --run ./app
says "give --run twice"
run 2 diff --run ./app a --run ./app b
says "Put quotes round each command"
run 2 diff saved.passtime saved.passtime --frame 3
says "--frame goes with --run"
run 1 diff --run 'A=1' --run ./app
says "names no program"
run 1 diff --run "./app 'a" --run ./app
says "cannot run './app 'a'"
run 1 diff --frame 2 --run './app a' --run ./missing
says "measuring './missing'" "./missing"
check "nothing is left behind" eventually is_tidy
