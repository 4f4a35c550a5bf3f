# What a slow link adds to a profile. The host `far` is `lab` with 100 ms more for each round trip.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
start_sshd
background+=("$sshd_pid")
unset PASSTIME_NO_VALIDATE

milliseconds() {
    local start=${EPOCHREALTIME/./}
    "$@" >/dev/null 2>&1 </dev/null
    echo $(((${EPOCHREALTIME/./} - start) / 1000))
}
frame() { passtime frame -d "ssh:$1" --loops 50 --batch --force -o cube.passtime -- vkcube; }

# First contact, which copies the agent and validates.
passtime validate -d ssh:lab 2>/dev/null | tail -n 1
milliseconds frame far >/dev/null
for _ in $(seq "${PAIRS:-10}"); do
    echo $(($(milliseconds frame far) - $(milliseconds ssh far true) -
        $(milliseconds frame lab) + $(milliseconds ssh lab true)))
done | awk '{ trips = $1 / 100; sum += trips; squares += trips * trips } END {
    mean = sum / NR; margin = (1.96 + 3 / (NR - 1)) * sqrt((squares - NR * mean * mean) / (NR - 1) / NR)
    printf "ssh: round trips added to the log-in: %.1f ± %.1f%s\n", mean, margin,
        (mean - margin < 10 && mean + margin > 10 ? " (inconclusive)" : "") }'

milliseconds frame lab >/dev/null
echo "ssh: bytes moved, the screenshot included: $(<ssh/relay.bytes)"
