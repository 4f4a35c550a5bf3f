#!/bin/bash
# The configuration file, presets and counter sets, through the real program.
# shellcheck source=tests/e2e/lib.sh
. "$SOURCE/tests/e2e/lib.sh"

sed 's/^# //' "$SOURCE/config/config.yaml" >examples.yaml
run 2 frame --config examples.yaml --preset gmae
says 'the nearest is "game"'

mkdir -p config/passtime
printf '\noutptu: x\n' >config/passtime/config.yaml
run 1 report missing.passtime
says "config/passtime/config.yaml:2: \"outptu\"" 'the nearest is "output"'
run 0 frame --help
for form in "--config none.yaml report x" "report x --config=none.yaml" \
    "frame --frame 2 --config none.yaml app" "--ascii --config none.yaml"; do
    read -ra words <<<"$form"
    run 1 "${words[@]}"
    says "cannot read none.yaml"
done
run 1 report --config /dev/zero x
says "limit of 262144 bytes"

cat >config/passtime/config.yaml <<END
output: ~/new folder
presets:
  small:
    command: passtime-testapp drift-waiting --headless
    frame: 9
    loops: 2
    format: json
    counters: input_*, hw_nothing
END
# An app's own --config is not ours.
run 1 frame --isolate false --config none.yaml
says "Capture failed"

HOME=$work run 0 frame --preset small --frame 3
cp out small.json
check "the profile is in the output folder" test -s "$(echo "new folder"/*.passtime)"
expect small '[.frame.number, .frame.samples.total]' '[3, 2]'
expect small '[.counters[].id]' '["input_vertices", "input_primitives"]'
expect small '.stages[0].counters | keys' '["input_primitives", "input_vertices"]'
expect small '[.frame.restored, warns("no counter that matches hw_nothing")]' '[true, true]'

use_test_layer counters
test_case unlabelled --counters 'HW_*draws'
expect unlabelled '[.counters[] | .id, .mean]' '["hw_test_draws", 4, "hw_test_buffer_draws", 4]'
