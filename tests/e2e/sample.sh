# The bundled sample, whose true answers are known, with the default sampling.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

run 0 frame --sample --frame 2 --format json -- --size 160x90
cp out default.json
expect default '.frame.samples | [.replays == 10, .total / .replays, .total - .kept - .dropped_rival - .dropped_outlier]' \
    '[true, 10, 0]'
expect default '[.stages[] | .labels | join("/")]' \
    '["Frame/Shadow", "Frame/Scene", "Frame/Bloom", "Frame/Post", "Frame/Copy"]'
expect default '[.stages[].kind]' '["render", "render", "compute", "render", "transfer"]'
expect default 'counter("gpu_utilisation") | [.type, .units, 0 < .mean and .mean <= 100]' \
    '["avg", "%", true]'
expect default 'all(.counters[]; .mean != null and .margin != null and .description != "")' true
expect default '(each("samples_passed") | add) == counter("samples_passed").mean' true
saved=(sample-frame2-*.passtime)
run 0 report "${saved[0]}" --format json
check "the saved profile gives the same report" cmp out default.json

# doubles PASS STAGE COUNTER
doubles() {
    profile "$1" --sample --frame 2 -- --size 160x90 --scale "$1=2"
    expect "$1" "[.stages[] | select(.name != \"$2\") | .counters]" \
        "$(jq "[.stages[] | select(.name != \"$2\") | .counters]" default.json)"
    expect "$1" "stage(\"$2\").counters.$3.mean | [., . > 0]" \
        "$(jq ".stages[] | select(.name == \"$2\") | [2 * .counters.$3.mean, true]" default.json)"
}
doubles shadow Shadow input_vertices
doubles scene Scene fragment_invocations
doubles bloom Bloom compute_invocations
doubles post Post fragment_invocations

profile isolated --sample --frame 2 --isolate --loops 7 -- --size 160x90
expect isolated '[.frame.isolate, .frame.samples.total, .frame.drift]' '[true, 7, false]'
# shellcheck disable=SC2016 # jq's variables
expect isolated '.stages as $s | all(range(1; $s | length); $s[.].start >= $s[. - 1].end)' true

# One spinner for each core, and a frame far longer than a time slice, so that every loop is disturbed.
cp "$(command -v bash)" spinner
for _ in $(seq "$(nproc)"); do
    ./spinner -c 'while :; do :; done' &
    background+=($!)
done
profile disturbed --sample --frame 2 --loops 10 -- --scale scene=4
expect disturbed '[.frame.sound, .frame.samples.dropped_rival > 8, warns("clean: .* used the device")]' \
    '[false, true, true]'

# The same spinners, seen from a PID namespace, as in Docker.
apart=(unshare --pid --fork --mount-proc)
((EUID == 0)) || apart+=(--map-current-user)
if "${apart[@]}" true 2>/dev/null; then
    "${apart[@]}" passtime frame --format json -o apart.passtime --no-capture --sample --frame 2 \
        --loops 10 -- --scale scene=4 >apart.json
    expect apart '[.frame.sound, .frame.samples.dropped_rival > 8]' '[false, true]'
fi
