# shellcheck shell=bash disable=SC2154,SC2034
# Breaks off work on a made-up phone. The test's $phone/before holds a command once $work/step has
# come: it runs $hold_command. Needs adbd.sh.
ways=(bridge cable host) recovered=0 stride=${PASSTIME_TEST_STRIDE:-5}

hold_command="rm $work/step; echo \$PPID \$1 >$work/reached; flock $work/hold true"

# A command goes on without its connection, and the next contact comes later than that.
has_run_out() {
    local pid program
    read -r pid program _ <reached
    [[ $program =~ app-process|gpu_counter_producer|logcat ]] || ! grep -qs ') [^Z]' "/proc/$pid/stat"
}

plug_in() {
    start_adbd ${own_display:+"DISPLAY=$own_display"}
    background+=("$adbd_pid")
}

is_as_before() { cmp -s before <(phone_state); }

# hold_at STEP: until descriptor 9 is closed.
hold_at() {
    rm -f reached
    : >steps
    echo "$1" >step
    exec 9>hold
    flock 9
}

# The bridge outlives its host, and needs no further contact.
is_restored() {
    [[ $1 == host ]] || passtime captures -d "$device" >/dev/null 2>>contact
    is_as_before
}

# interrupt HOW STEP ARGS...
interrupt() {
    local host status=0
    rm -f ./*.passtime
    hold_at "$2"
    passtime "${@:3}" >out 2>err 9>&- &
    host=$!
    eventually test -s reached
    case $1 in
    host) kill -KILL $host && sleep 0.3 ;; # in which the bridge must not yet undo
    bridge) kill -KILL "$(pgrep -P $host -x passtime-adb)" ;;
    cable) stop_adbd ;;
    esac
    exec 9>&-
    wait $host 2>/dev/null || status=$?
    [[ $1 == host ]] || ((status <= 1)) || fail "$1 at step $2: passtime ended with $status"
    eventually has_run_out
    [[ $1 != cable ]] || plug_in
    [[ $1 == host ]] || is_as_before || recovered=$((recovered + 1))
    if eventually is_restored "$1"; then
        pass "$1 at step $2: $(tail -n 1 steps)"
    else
        fail "$1 at step $2: $(tail -n 1 steps)"
        diff before <(phone_state)
    fi
}

# interrupt_steps LAST ARGS...: every PASSTIME_TEST_STRIDE-th, from one that PASSTIME_TEST_SEED
# chooses. With a stride of 1, each in every way.
interrupt_steps() {
    local step way
    RANDOM=${PASSTIME_TEST_SEED:-1}
    for ((step = 1 + RANDOM % stride; step <= $1; step += stride)); do
        for way in "${ways[@]}"; do
            [[ $stride == 1 || $way == "${ways[step / stride % 3]}" ]] || continue
            interrupt "$way" $step "${@:2}"
        done
    done
}
