# Kills the host, the agent or the app at a random point, or fills a disk. Half of the faults come
# while a frame is held.
# FAULT_ROUNDS and FAULT_SEED choose the rounds; `make faults` runs 1,000.
# The disks are two small file systems in a mount namespace of our own.
if [[ ${1:-} != own-mounts ]] && unshare -rm true 2>/dev/null; then
    exec unshare -rm bash "$0" own-mounts
fi
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
export MESA_SHADER_CACHE_DIR=$work/shaders

victims=(host reaper worker agents guard app)
mkdir cache disk
if [[ ${1:-} == own-mounts ]] && mount -t tmpfs -o size=8m none disk; then
    mount -t tmpfs -o size=8m none cache
    trap 'status=$?; umount -l "$work"/{cache,disk}; (exit $status) && finish; finish' EXIT
    victims+=(disk cache)
else
    echo "No mount namespace is allowed here, so no disk is filled."
fi

# The launcher's other child must not be left behind either.
app=(--process passtime-testapp -- sh -c 'sleep 1000 & exec passtime-testapp semaphore --headless')
start() {
    local -A words=([frame]="frame --frame 40 --loops 2" [held]="frame --frame 3 --loops 30"
        [manual]="frame --manual --loops 30" [live]="live --duration 1.2" [system]="system --duration 1.2")
    : >err
    # shellcheck disable=SC2086
    passtime ${words[$kind]} -o disk/made.passtime "$@" "${app[@]}" >out 2>err <<<"" &
    host=$!
}

now_ms() { echo $(($(date +%s%N) / 1000000)); }
is_running() { grep -qs '^State:.[^Z]' "/proc/$host/status"; }

# The faults of two kinds are timed from the moment that their frame is held.
await_hold() {
    [[ $kind == held || $kind == manual ]] || return 0
    while is_running && ! grep -qE 'Screenshot|measuring' err; do sleep 0.005; done
}

# How long each kind takes here when nothing goes wrong.
declare -A length_ms
for kind in frame held manual live system; do
    start --force
    await_hold
    began=$(now_ms)
    wait "$host"
    length_ms[$kind]=$(($(now_ms) - began))
done

pid_of_victim() {
    local reaper worker guard
    [[ $victim == host ]] && echo "$host" && return
    reaper=$(pgrep -P "$host") || return
    [[ $victim == reaper ]] && echo "$reaper" && return
    worker=$(pgrep -P "$reaper") || return
    case $victim in
    worker) echo "$worker" ;;
    agents) echo "$worker $reaper" ;;
    guard) pgrep -P "$worker" passtime-guard ;;
    app) guard=$(pgrep -P "$worker" passtime-guard) && pgrep -P "$guard" passtime-test ;;
    esac
}

strike() {
    local pid
    if [[ $victim == disk || $victim == cache ]]; then
        mountpoint -q "$victim"
        head -c 16M /dev/zero >"$victim/filler" 2>/dev/null || true
        truncate -s "-$slack" "$victim/filler" 2>/dev/null || true
        is_running && struck=$((struck + 1))
        return 0
    fi
    while is_running; do
        # shellcheck disable=SC2086
        pid=$(pid_of_victim) && kill "-$signal" $pid 2>/dev/null && struck=$((struck + 1)) && break
        sleep 0.005
    done
    return 0
}

report() { passtime report disk/made.passtime --format json >"$1.json" 2>report.err; }
holds() { jq -e --slurpfile before before.json "$@" after.json >/dev/null; }
is_old() { cmp -s old.passtime disk/made.passtime; }

# Says what is wrong after a round, if anything is.
# shellcheck disable=SC2016 # the variables are jq's
judge() {
    local announced
    # With both agents gone, the next one removes their folder.
    [[ $victim != agents ]] || rm -rf cache/passtime/work-*
    eventually is_tidy || echo "left behind: $(our_processes) $(ls cache/passtime)"
    [[ $victim == host ]] || ! compgen -G 'disk/*.part' || echo "a draft is left"
    [[ $victim == host ]] || ((status <= 1)) || echo "the host ended with $status"
    ((status == 0 || status > 128)) || grep -q . err || echo "it failed without a word"
    ! grep -e --watchdog err || echo "it blames the watchdog"
    if [[ $existing == intruder && -e intruded ]]; then
        is_old || echo "a file was replaced without --force"
        ((status != 0)) || [[ -e disk/made-2.passtime ]] || echo "it claims to have saved"
        return
    fi
    announced=$(sed -n 's|^passtime: \[\([1-4]\)/4\].*|\1|p' err | tail -n 1)
    if [[ ! -e disk/made.passtime ]] || is_old; then
        [[ $existing != forced || -e disk/made.passtime ]] || echo "the old file is gone"
        [[ ! -s before.json && $status != 0 ]] || echo "the profile is gone"
        [[ $victim == disk ]] || ((${announced:-0} < 2)) || echo "a finished capture is not saved"
        return
    fi
    report after || { cat report.err && return; }
    holds '.app | IN("sh", "passtime-testapp")' || echo "it is not the new profile"
    ((status != 0)) || holds .complete || echo "exit code 0, for an incomplete profile"
    if [[ $kind == live || $kind == system ]]; then
        holds '.frames.count >= ($before[0].frames.count // 0)' || echo "saved frames are lost"
        return
    fi
    holds '[$before[0].tasks[]? | select(.state == "done")] - .tasks == []' || echo "a task is lost"
    # Counters runs before Timing, and is listed after it.
    [[ $victim == disk ]] || holds --argjson ended $((${announced:-1} - 1)) \
        'all([.tasks[0, 1, 3, 2]][:$ended][]; .state != "queued" and .state != "running")' ||
        echo "a task that had ended is not saved"
    holds '[.tasks[1:][].state == "done"] as $done | [.frame.picture.width == 256, .frame.total.mean > 0,
        any(.counters[]; .id == "input_vertices" and .mean == 18)] as $has |
        all(range(3); $has[.] or ($done[.] | not))' || echo "a finished task lacks its results"
}

cp "$SOURCE/tests/saved/frame.passtime" old.passtime
chmod u+w old.passtime
seed=${FAULT_SEED:-1}
RANDOM=$seed
struck=0 late=0
rounds=${FAULT_ROUNDS:-8}
# A fault that comes after the run's end does not count, and the next one comes earlier.
for ((round = 0; struck < rounds && round < 20 * rounds; round++)); do
    victim=${victims[struck % ${#victims[@]}]}
    kinds=(frame frame held held held manual live system) signals=(KILL KILL TERM)
    cases=(none forced intruder forced none)
    kind=${kinds[RANDOM % 8]} signal=${signals[RANDOM % 3]} existing=${cases[RANDOM % 5]}
    slack=$((RANDOM % 3 * RANDOM * 4)) permille=$((RANDOM % 1000))
    # A disk's first use comes early.
    [[ $victim != disk && $victim != cache ]] || permille=$((permille * permille / 1000))

    rm -rf disk/* cache/filler cache/passtime/*.gfxr intruded
    if [[ $existing == forced ]]; then
        cp old.passtime disk/made.passtime
        start --force
    else
        start
    fi
    if [[ $existing == intruder ]]; then
        sleep 0.03
        cp old.passtime disk/intruder
        ln disk/intruder disk/made.passtime 2>/dev/null && touch intruded
    fi
    await_hold
    sleep "$((length_ms[$kind] * permille / 1000 >> late))e-3"
    { [[ -e disk/made.passtime ]] && ! is_old && report before; } || : >before.json
    counted=$struck
    strike
    late=$((counted == struck ? late + 1 : 0))
    status=0
    wait "$host" 2>/dev/null || status=$?
    wrong=$(judge) || true
    what="seed $seed, round $round: $kind, $victim, $signal, at $permille/1000, $existing: exit $status"
    if [[ -z $wrong ]]; then
        pass "$what"
    else
        fail "$what: $wrong"
        cat err
    fi
done
check "$struck faults came in time, in $round rounds" test "$struck" = "$rounds"
