# What live mode costs as a user runs it: on a terminal, with thumbnails. Name the parts to run, of
# `frame`, `draws`, `bytes` and `mangohud`; the default is all.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
needs_program tmux
start_display
export DISPLAY=$own_display

mux() { tmux -u -S "$work/socket" -f /dev/null "$@"; }

# live [OPTIONS] -- COMMAND...: returns when passtime has ended. The key waits until the app has.
live() {
    local options=()
    while [[ $1 != -- ]]; do options+=("$1") && shift; done
    rm -f ended left && mkfifo ended left
    # shellcheck disable=SC2016 # for the inner shells
    mux new-session -d -x 120 -y 40 bash -c '"$@"; echo >left' bash \
        "${host:-passtime}" live --force -o live.passtime --watchdog 600 "${options[@]}" -- \
        bash -c '"$@"; echo >ended' bash "${@:2}"
    read -r <ended
    mux send-keys q
    read -r <left
    mux kill-server 2>/dev/null || true
    eventually eval '! mux has-session 2>/dev/null'
}
plain() { "${@:2}" >/dev/null 2>&1 </dev/null; }
mangohud() { MANGOHUD=1 plain "$@"; }

# instructions WAY FEW MANY COMMAND...: the command takes a number of frames last. A short run is
# taken from a long one, which leaves the frames alone.
instructions() {
    local frames counts=()
    for frames in "$2" "$3"; do
        rm -f counts
        "$1" -- valgrind -q --tool=callgrind "--callgrind-out-file=$work/counts" "${@:4}" "$frames"
        counts+=("$(sed -n 's/^summary: //p' counts)")
    done
    echo $((counts[1] - counts[0]))
}

# compare WHAT TARGET FEW MANY COMMAND...
compare() {
    command -v valgrind >/dev/null || { echo "$1: valgrind is not installed" && return; }
    awk -v what="$1" -v target="$2" -v frames=$(($4 - $3)) -v plain="$(instructions plain "${@:3}")" \
        -v live="$(instructions live "${@:3}")" 'BEGIN {
        added = 100 * (live / plain - 1)
        printf "%s: %.0f instructions; live mode adds %.1f%%; target %d%%: %s\n", what,
            plain / frames, added, target, (added <= target ? "met" : "MISSED") }'
}

# Under valgrind a second has few frames, so thumbnails weigh far more than they really do.
part_frame() {
    # This fills the shader cache for valgrind's CPU.
    ! command -v valgrind >/dev/null || plain -- valgrind -q --tool=none vkcube --c 2
    compare "a frame of vkcube" 3 4 44 vkcube --present_mode 0 --c
}

part_draws() {
    compare "recording 5,000 draws" 10 12 18 '--toggle-collect=record_many*' \
        passtime-logging many-draws
}

# A copy of passtime finds an agent beside it that keeps what it sends. A window of 4:3 has the
# largest thumbnail.
part_bytes() {
    local option rates=() host=$work/tapped/passtime
    mkdir -p tapped && cp "$BUILD/passtime" tapped
    printf '#!/bin/bash\nexec %q "$@" > >(tee %q)\n' "$BUILD/passtime-agent" "$work/sent" \
        >tapped/passtime-agent
    chmod +x tapped/passtime-agent
    for option in --force --no-thumbnails; do
        # shellcheck disable=SC2016
        live $option -- bash -c '
            received() { echo "$(wc -c <sent) ${EPOCHREALTIME/./}"; }
            passtime-sample --headless --size 160x120 --stall 1=40 & sleep 1.5
            before=$(received); sleep 6; echo "$before $(received)" >received; kill $!'
        rates+=("$(awk '{ print ($3 - $1) / ($4 - $2) * 1000 }' received)")
    done
    awk -v on="${rates[0]}" -v off="${rates[1]}" 'BEGIN {
        printf "thumbnails: %.1f kB a second from the agent, beside %.1f for the rest; target 20: %s\n",
            on - off, off, (on - off < 1 ? "NONE WERE SENT" : on - off < 20 ? "met" : "MISSED") }'
}

# microseconds WAY FRAMES: the app's own time, without passtime's start and end.
microseconds() {
    # shellcheck disable=SC2016
    "$1" -- bash -c 'start=${EPOCHREALTIME/./}; vkcube --present_mode 0 --c "$0"
        echo $((${EPOCHREALTIME/./} - start)) >took' "$2"
    cat took
}

# The ways take turns for so many seconds. Each one's time to start is taken from its runs.
part_mangohud() {
    compgen -G '/usr/share/vulkan/implicit_layer.d/MangoHud*' >/dev/null ||
        { echo "MangoHud is not installed" && return; }
    local ways=(plain live mangohud) round turn way end=$((SECONDS + ${BENCH_SECONDS:-70}))
    for ((round = 1; round <= 3 || SECONDS < end; round++)); do
        for turn in 0 1 2; do
            way=${ways[(turn + round) % 3]}
            echo "$round $way $(microseconds "$way" 703) $(microseconds "$way" 3)"
        done
    done | awk '
        function ratio(way, base,    i, one, sum, squares) {
            for (i = 1; i <= rounds; i++) {
                one = (long[way, i] - short[way] / rounds) / (long[base, i] - short[base] / rounds)
                sum += one; squares += one * one
            }
            mean = sum / rounds
            margin = (1.96 + 2.4 / (rounds - 1) + 4.6 / (rounds - 1) ^ 2) * \
                sqrt((squares - sum * mean) / (rounds - 1) / rounds)
            printf "vkcube: frame time with %s / %s: %.3f +- %.3f", way, base, mean, margin
        }
        { long[$2, $1] = $3; short[$2] += $4; rounds = $1 }
        END {
            ratio("live", "plain"); print ""
            ratio("mangohud", "plain"); print ""
            ratio("live", "mangohud")
            printf " in %d rounds; target below 1: %s\n", rounds,
                (mean + margin < 1 ? "met" : mean - margin > 1 ? "MISSED" : "inconclusive")
        }'
}

(($#)) || set -- frame draws bytes mangohud
for part; do "part_$part"; done
