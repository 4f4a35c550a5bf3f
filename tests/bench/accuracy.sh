# `make accuracy`: whether margins, dropped samples, ratios and verdicts hold. Keep the machine idle.
# `make accuracy PARTS="vkcube scale"` runs some parts, and KEEP=FOLDER keeps the profiles.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
(($# > 0)) || set -- sample vkcube shadow scaled refract godot precision contention scale compare

# measure NAME ARGS...: a profile from a new launch, its report added to NAME.all.
measure() {
    run 0 frame --no-capture --format json -o "${KEEP:-$work}" "${@:2}"
    cat out >>"$1.all"
}

# sum_up PROGRAM FILE...: a jq program over the reports of each file, as $a and $b.
sum_up() {
    # shellcheck disable=SC2016 # jq's variables
    jq -nr --slurpfile a "$2" --slurpfile b "${3:-$2}" '
        def mean: add / length;
        def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
        def places($n): pow(10; $n) as $unit | . * $unit | round / $unit;
        def percent: "\(100 * . | places(1))%";
        def interval: mean as $mean | "\($mean | places(2)) ± \((1.96 + 3 / (length - 1)) *
            ((map(pow(. - $mean; 2)) | add) / (length - 1) / length | sqrt) | places(2))";
        '"$1"
}

# shellcheck disable=SC2016
agreement() {
    local sound=0 unsound=0
    while ((sound < ${PROFILES:-30})); do
        measure "$@"
        if jq -e .frame.sound out >/dev/null; then
            sound=$((sound + 1))
        elif ((++unsound > 300)); then
            fail "$1: too many profiles were unsound: $(jq -r '.frame.warnings[0]' out)"
            return
        else
            sleep 3 # another program has the machine
        fi
    done
    jq 'select(.frame.sound)' "$1.all" >"$1.sound"
    printf '%s (%d unsound left out): ' "$1" "$unsound"
    sum_up '
        def agree: [range(length) as $i | range($i) as $j | .[$i] as $x | .[$j] as $y |
            if ($x.mean - $y.mean | fabs) <= hypot($x.margin; $y.margin) then 1 else 0 end] | mean;
        def spread: map(.mean) | mean as $level | map(pow(. - $level; 2)) | add / (length - 1) | 1.96 * sqrt;
        def width: (map(.margin) | median) / ([spread, 1e-9] | max);
        ($a | map(.frame.total)) as $totals | ($totals | map(.mean) | mean) as $level |
        [$a | map([.stages[].duration]) | transpose[]] as $stages |
        [$a | map([.stages[] | {mean: .share, margin: .share_margin}]) | transpose[]] as $shares |
        "\($level / 1e6 | places(2)) ms, spread \($totals | spread / $level | percent); pairs that agree (target 90%): Total \(
            $totals | agree | percent), stages \($stages | map(agree) | mean | percent), shares \(
            $shares | map(agree) | mean | percent); median margin over spread (target 1.5): Total \(
            $totals | width | places(2)), shares \($shares | map(width) | median | places(2))"' "$1.sound"
}

godot_scene() {
    local godot=(godot --path scene --audio-driver Dummy --rendering-driver vulkan)
    command -v godot >/dev/null || return 0
    cp -r "$SOURCE/tests/engines/godot" scene
    HOME=$work passtime frame --no-capture --frame 10 --loops 1 --watchdog 180 -- "${godot[@]}" >/dev/null 2>&1
    HOME=$work agreement godot --frame 10 -- "${godot[@]}"
}

# shellcheck disable=SC2016
precision() {
    for _ in {1..3}; do measure precise --precision 8% -- vkcube; done
    sum_up '"vkcube, --precision 8%: " + ($a | map(.frame | "\(.total.margin / .total.mean | percent)" +
        if any(.warnings[]; test("asked for")) then " with a reason" else "" end) | join(", "))' precise.all
}

# with_spinners SCRIPT COMMAND...: runs the command while a spinner on each core runs the script.
with_spinners() {
    local pids=()
    cp -n "$(command -v bash)" spinner
    for _ in $(seq "$(nproc)"); do
        ./spinner -c "$1" 2>/dev/null &
        pids+=($!)
    done
    "${@:2}"
    kill "${pids[@]}"
    wait "${pids[@]}" || true
}

# The bursts take 0.2 s of each 0.5 s, by the clock that all the spinners share.
# shellcheck disable=SC2016
contention() {
    for _ in $(seq "${PAIRS:-8}"); do
        measure quiet --sample --loops 100
        with_spinners 'exec 3<> <(:); while :; do
            ((${EPOCHREALTIME/./} % 500000 < 200000)) || read -rt 0.3 -u 3; done' \
            measure bursts --sample --loops 100
    done
    sum_up '"sample, a spinner in bursts: Active is \([$a, $b] | transpose |
        map(.[1].frame.active.mean / .[0].frame.active.mean) | interval) of the quiet figure; \(
        $b | map(.frame.samples | .dropped_rival / .total) | mean | percent) of samples dropped; \(
        $b | map(select(.frame.samples.rival == "spinner")) | length) of \($b | length) profiles name it"' \
        quiet.all bursts.all
    with_spinners 'while :; do :; done' measure constant --sample --loops 30
    sum_up '"sample, a spinner that never pauses: \($a[0].frame.warnings[0])"' constant.all
}

# ratios FUNCTION STAGE...: `FUNCTION N` measures a frame with N times the work in those stages.
# shellcheck disable=SC2016
ratios() {
    local factors=(1 2 4) round turn factor stage
    for ((round = 0; round < ${PAIRS:-12}; round++)); do
        for turn in 0 1 2; do
            "$1" "${factors[(round + turn) % 3]}"
        done
    done
    for stage in "${@:2}"; do
        for factor in 2 4; do
            STAGE=$stage FACTOR=$factor sum_up '
                def of: .stages[] | select(.name == env.STAGE).duration.mean;
                "\(env.STAGE), \($a | map(of) | mean / 1e6 | places(1)) ms, with \(env.FACTOR) times the work: \(
                [$a, $b] | transpose | map((.[1] | of) / (.[0] | of)) | interval)"' "${1}1.all" "$1$factor.all"
        done
    done
}

sample() { measure "sample$1" --loops 20 --sample -- --scale "scene=$1" --scale "bloom=$1"; }
draws() {
    measure "draws$1" --loops 20 --frame 3 -- passtime-testapp scaled --headless --count $((20 * $1))
}

scale() {
    ratios sample Scene Bloom
    ratios draws Scaled
}

for part; do
    case $part in
    sample) agreement sample --sample ;;
    vkcube) agreement vkcube -- vkcube ;;
    shadow) agreement shadow --gl zink -- glmark2 -b shadow ;;
    refract) agreement refract --gl zink --frame 10 -- glmark2 -s 400x300 -b refract ;;
    terrain) agreement terrain --gl zink --frame 10 -- glmark2 -s 320x240 -b terrain ;;
    scaled) agreement scaled --frame 3 -- passtime-testapp scaled --headless ;;
    godot) godot_scene ;;
    precision | contention | scale) "$part" ;;
    compare) bash "$SOURCE/tests/bench/compare.sh" ;;
    *) fail "there is no part $part" ;;
    esac
done
