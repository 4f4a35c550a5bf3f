# The part of `make accuracy` that tries `passtime diff --remeasure`. It needs a quiet machine.
# TRIALS and PAIRS change its length, and KEEP names a folder for the raw reports.
# APP=sample takes the sample in place of the test app.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

trials=${TRIALS:-40}
if [[ ${APP:-} == sample ]]; then
    export PASS=Bloom
    profile old --sample -- --scale bloom=10
    profile new --sample -- --scale bloom=11
else
    export PASS=Scaled
    profile old --frame 3 -- passtime-testapp scaled --headless --count 10
    profile new --frame 3 -- passtime-testapp scaled --headless --count 11
fi
jq -r '"\(.device.model), \(.device.driver)"' old.json

started=$SECONDS
for ((trial = 0; trial < trials; trial++)); do
    for other in old new; do
        run 0 diff old.passtime "$other.passtime" --remeasure --relaunch ${PAIRS:+--pairs "$PAIRS"} --format json
        cat out >>"against-$other.json"
    done
done
[[ ! ${KEEP:-} ]] || cp against-*.json "$KEEP"

# shellcheck disable=SC2016 # for jq
helpers='def moved: .verdict == "faster" or .verdict == "slower";
    def share(test): "\(map(select(test)) | length) of \(length)";
    def scaled: .stages[] | select(.name == env.PASS);
    def percent(figure): map(figure) | sort | .[length / 2 | floor] * 1000 | round / 10;
    def unsound: .frame.total.verdict == "unsound";'
jq -rs "$helpers"'
    "false alarms, a frame against itself (target: at most 5%): " +
    share(any(.frame.total, .frame.active, .stages[]; moved)) + "; unsound: " + share(unsound),
    "median half-width for Total: \(percent(.frame.total.change | (.high - .low) / 2))%"
' against-old.json
jq -rs "$helpers"'
    "10% more of one pass found, and on no other stage (target: at least 90%): " +
    share([.stages[] | select(moved) | [.name, .verdict]] == [[env.PASS, "slower"]]) +
    "; unsound: " + share(unsound),
    "median change of that pass: \(percent(scaled.change.mean))% " +
    "± \(percent(scaled.change | (.high - .low) / 2))"
' against-new.json
echo "one comparison took $(((SECONDS - started) / (2 * trials))) s"
