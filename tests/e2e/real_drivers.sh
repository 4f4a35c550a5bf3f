# Profiles on RADV and NVK, under the validation layer. They execute nothing, so the right result is
# the true structure, and for each value the reason that it is absent.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/drm_shim.sh
source "$SOURCE/tests/support/drm_shim.sh"
# shellcheck source=tests/support/validation.sh
source "$SOURCE/tests/support/validation.sh"

# Here no error at all may come. The apps do not run alone: NVK 25.0 crashes in a headless present.
: >plain.log
profile_on() {
    local variables
    mapfile -t variables < <(shim_variables "$1")
    profile_validated "$1-$2" "--frame 3" env "${variables[@]}" "${@:3}" --headless
}

# on_driver DRIVER NAME STAGES COMMAND...
on_driver() {
    local name=$1-$2
    profile_on "$1" "$2" "${@:4}"
    has_nothing_new "$name"
    expect "$name" '[.stages[] | "\(.name) \(.queue)"] | join(", ")' "\"$3\""
    expect "$name" '[.complete, .device.is_cpu, .frame.sound, warns("the driver gave no result")]' \
        '[true, false, false, true]'
    expect "$name" '[.frame.total.mean, .stages[].duration.mean] | unique' '[null]'
    # A queue that cannot draw has no vertices, whatever the driver says.
    expect "$name" '[.stages[] | select(.queue == 0).counters[].mean] | unique' '[null]'
    expect "$name" '[.counters[] | select(.partial or .absent_because | not)]' '[]'
}

for driver in radeon nouveau; do
    profile_on "$driver" hazard passtime-testapp hazard
    check "$driver: a hazard is seen" grep -q SYNC-HAZARD-WRITE-AFTER-WRITE <(kinds ours.log)
    on_driver "$driver" sample 'Shadow 0, Scene 0, Bloom 0, Post 0, Copy 0' passtime-sample --size 64x36
    on_driver "$driver" semaphore 'First 0, Second 0, Third 0, Show 0' passtime-testapp semaphore
    for name in secondaries suspend multiview drift-mapped pictures; do
        test_case "$name" --no-capture --force
        on_driver "$driver" "$name" "$(jq -r '[.stages[] | "\(.name) 0"] | join(", ")' "$name.json")" \
            passtime-testapp "$name"
    done
done
expect radeon-sample '[.device.model, ([.counters[].id | select(startswith("hw_"))] | length)]' \
    '["AMD Radeon RX 6800 (RADV NAVI21)", 17]'
expect radeon-sample 'counter("hw_waves").absent_because' '"the driver gave no result"'
expect nouveau-sample '.device.model | test("NVK")' true

# RADV has a family for compute. Over the shim, neither driver has one for transfers.
on_driver radeon two-queues 'First 0, Second 1, Third 0, Show 0' passtime-testapp two-queues
on_driver radeon ownership 'Fill: FillBuffer 1, Fill: ClearColorImage 16×16 1, Draw 0, Show 0' \
    passtime-testapp ownership
