# Validating a device: each capability alone, the cache of results, and what a failure blocks.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
unset PASSTIME_NO_VALIDATE

# validate NAME STATUS ARGS...
validate() {
    run "$2" validate --format json "${@:3}"
    cp out "$1.json"
}
not_passed='[.checks[] | select(.state != "passed") | "\(.id) \(.state)"]'
validates() { grep -q "validating the device" err; }
does_not_validate() { ! validates; }

profile first --frame 2 -- vkcube
check "a new device is validated" validates
check "its captures are not kept" test -z "$(find "$XDG_CACHE_HOME" -name 'sample-*')"
cube=(--frame 2 -- vkcube)
profile second "${cube[@]}"
check "only once" does_not_validate
run 0 devices --format json
cp out devices.json
optional='"gfxreconstruct failed", "renderdoc skipped"'
expect devices ".devices[0] | $not_passed" \
    "[\"hardware_counters failed\"$(has_gfxreconstruct || echo ", $optional")]"
expect devices '.devices[0] | [(.gpus | length), (.checks[4].fix | length > 0)]' '[1, true]'

# A driver that has changed: here, its manifest.
cp "$VK_ICD_FILENAMES" driver.json
export VK_ICD_FILENAMES=$work/driver.json
echo 'tools: {renderdoc: /nowhere/librenderdoc.so}' >bare.yaml
export __EGL_VENDOR_LIBRARY_FILENAMES=/nowhere.json
validate bare 0 --config bare.yaml
! has_gfxreconstruct || optional='"renderdoc failed"'
expect bare "$not_passed" "[\"hardware_counters failed\", \"opengl failed\", $optional]"
profile vulkan --config bare.yaml "${cube[@]}"
check "those failures do not keep a Vulkan app from being profiled" does_not_validate
touch driver.json
run 1 frame --config bare.yaml --gl zink -- glmark2
check "a changed driver is validated again" validates
says "failed its OpenGL check" "libgl1-mesa-dri"

# From here on, the two slow checks fail quickly.
quick=(--config bare.yaml)
# It takes minutes under the sanitizers, where other tests run the same profiles.
if [[ -z ${PASSTIME_SANITIZER:-} ]]; then
    { cat bare.yaml && printf '%s\n' 'default_device: bench' 'devices: {bench: {address: local}}'; } >named.yaml
    validate full 0 --config named.yaml --full
    expect full .name '"bench"'
    # On a busy machine, those that judge times say why they cannot.
    detail() { echo "(.checks[] | select(.id == \"$1\").detail | test(\"$2\"))"; }
    expect full "[$(detail transfer_usage 'over [0-9]+ pairs of launches|disturbed'),
        $(detail agreement 'among [4-8] profiles|were sound'), $(detail warmup '100% at [0-9.]+ ms'),
        $(detail ratios 'with 4 times its draws takes [0-9]|were sound'), $(detail lacking 'two queues that can compute'),
        $(detail case_two-queues 'needs two queues')]" '[true, true, true, true, true, true]'
    expect full '[.checks[] | select(.id | test("^case_")).state] | [unique, (map(select(. == "passed")) | length > 20)]' \
        '[["passed", "skipped"], true]'
    check "it saves its report" grep -qE 'passed +Case entry-points' passtime-report-*.txt
    check "with a tally" grep -qE '^[0-9]{2} checks passed, [0-9]+ failed, and [0-9]+ were skipped' passtime-report-*.txt
    check "and leaves no profile" test -z "$(compgen -G "$XDG_CACHE_HOME/passtime/validating-*")"
fi
run 2 validate --full -- vkcube
cd /proc && status=0 && passtime validate --full >"$work/out" 2>"$work/err" || status=$?
cd "$work"
check "a folder that takes no report is refused before any check" test "$status" = 1 -a ! -s out
says "run it in a folder"
use_test_layer counters
validate counters 0 "${quick[@]}"
expect counters '.checks[4].state' '"passed"'
use_test_layer no-statistics,no-timestamps
validate lacking 1 "${quick[@]}"
expect lacking '[.checks[0:4][].state]' '["passed", "passed", "failed", "failed"]'

# A clock that is wrong must not give times.
use_test_layer slow-clock
touch driver.json
STATUS=1 profile wrong "${quick[@]}" "${cube[@]}"
says "failed its Timestamps check" "--no-validate"
expect wrong '[[.tasks[].state], .frame.total.mean]' '[["done", "done", "failed", "done"], null]'
profile forced "${quick[@]}" --no-validate "${cube[@]}"
unset VK_INSTANCE_LAYERS

wrap_replayer <<<'exit 3'
validate broken 0 "${quick[@]}"
expect broken '[.usable, .checks[0, 1, 2, 7, 8].state]' '[true, "passed", "passed", "passed", "failed", "skipped"]'

VK_ICD_FILENAMES=/nowhere.json run 1 validate
check "without a driver, it says what to install" grep -q "mesa-vulkan-drivers" out
check "nothing is left" is_tidy
