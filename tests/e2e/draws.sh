# The draws of a pass. The comments in tests/app/cases/pictures.c give the known answers.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# draws NAME PROFILE ARGS...: its JSON goes to NAME.json.
draws() {
    run "${STATUS:-0}" draws "$2.passtime" --format json "${@:3}"
    cp out "$1.json"
}

test_case pictures --no-capture
STATUS=1 draws none pictures --stage Quads
says --relaunch
expect none '[.stages[].draws]' '[null]'
run 1 draws pictures.passtime --stage Ramp
says "stage 6 has no draws"
run 2 draws pictures.passtime --sort colour
says "vertices, fragments, samples or time"

draws all pictures --relaunch
expect all '[.stages[] | [.name, [.draws[] | [.number, .vertices, .samples]]]]' '[
    ["Quads", [[1, 6, 16384], [2, 6, 16384], [3, 12, 16384]]],
    ["Cutout", [[1, 6, 768], [2, 6, 38144]]],
    ["Secondaries", [[1, 6, 16384], [2, 6, 16384], [3, 6, 16384]]],
    ["Views", [[1, 12, 32768]]],
    ["Samples", [[1, 6, 16512]]]]'
for counter in vertices:input_vertices fragments:fragment_invocations samples:samples_passed; do
    expect all "[.stages[] | [.draws[].${counter%:*}] | add]" \
        "$(jq "[.stages[] | select(.draws > 0).counters.${counter#*:}.mean]" pictures.json)"
done

# They are saved, so these need no app.
draws pipelines pictures --stage Secondaries --by pipeline
expect pipelines '[.stages[0].draws[] | [.number, .count, .vertices, .time]]' '[[1, 2, 12, null], [3, 1, 6, null]]'
draws shaders pictures --stage Secondaries --by shader
expect shaders '[.stages[0].draws[] | [.count, .samples, .pipeline]]' '[[3, 49152, null]]'
run 0 draws pictures.passtime --stage Cutout --sort samples
check "text has the heaviest first" test "$(awk 'NR > 2 { print $1, $NF }' out | xargs)" = "2 38,144 1 768"
run 0 draws pictures.passtime --format csv
check "CSV has a row for each draw" test "$(cut -d, -f1,3,10 out | tr -d '\r' | sed -n '1p;6p;$=' | xargs)" = \
    "stage,number,samples 2,2,38144 11"

draws timed pictures --stage Secondaries --rounds 3 --relaunch
expect timed '[.stages[0].draws[].time.margin | numbers] | length' 3
draws timed pictures --stage Secondaries --times --by pipeline
expect timed '[.stages[0].draws[].time.margin | numbers] | length' 2

test_case costly-draw --no-capture
draws labelled costly-draw --relaunch --filter WATER
expect labelled '[.stages[0].draws[] | [.number, .label, .samples]]' '[[41, "water", 65536]]'
