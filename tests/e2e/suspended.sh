# A passtime that is suspended, as by Ctrl-Z, keeps nobody from the GPU, and goes on afterwards.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

app=(passtime-testapp semaphore --headless)
another_gets_its_turn() {
    timeout 100 passtime frame --frame 2 --loops 2 --no-capture --force -o other.passtime \
        -- "${app[@]}" >/dev/null 2>other.log </dev/null
}

# Its picture is larger than the link holds, so the agent has nowhere to put it.
passtime frame --frame 2 --loops 2 --no-capture --format json -o frame.passtime \
    -- vkcube --width 1500 --height 1000 >frame.json 2>frame.log </dev/null &
host=$!
until grep -q Screenshot frame.log; do kill -0 "$host"; done
kill -STOP "$host"
check "a suspended frame profile gives way" another_gets_its_turn
kill -CONT "$host"
check "and then ends well" wait "$host"
expect frame '[.complete, .frame.picture.width]' '[true, 1500]'

for kind in live system; do
    passtime "$kind" --budget 2000ms --format json -o "$kind.passtime" \
        -- vkcube --width 64 --height 64 >"$kind.json" 2>err </dev/null &
    host=$!
    eventually test -e "$kind.passtime"
    kill -STOP "$host"
    check "a suspended $kind profile gives way" another_gets_its_turn
    sleep 2
    cube=$(our_processes | awk '$2 == "vkcube" { print $1 }')
    check "its app stands still" grep -q '^State:.T' "/proc/$cube/status"
    kill -CONT "$host"
    check "and runs again" eventually grep -q '^State:.[RS]' "/proc/$cube/status"
    sleep 1
    kill -TERM "$host"
    wait "$host" || fail "it exited with $?"
    expect "$kind" '[.frames.over_budget, .frames.lost > 0, any(.warnings[]; test("suspended"))]' \
        '[0, true, true]'
done
check "nothing is left" is_tidy
