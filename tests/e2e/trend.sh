# `trend`, and `report` in Markdown and of several files, on made-up builds.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
export LC_ALL=C.UTF-8

make_profile() { "$BUILD/tests/bin/make-profile" "$@"; }
trend() { run 0 trend --format json "${@:2}" && cp out "$1.json"; }
prints() { check "prints $1" grep -qE -- "$1" out; }
is_clean() { check "$1 has no control characters" test "$(tr -d '[:cntrl:]' <out)" = "$(tr -d '\r\n' <out)"; }
steps='[.frame[], .stages[], .counters[] | select(.first_step) | [.name, .first_step]]'

for n in 1 2 3 4 5; do make_profile sound "$n.passtime" "v$n" a $((n < 3 ? 99 + n : 197 + n)); done
trend five [1-5].passtime
expect five "$steps" '[["Total",2],["Active",2],["lighting",2]]'
expect five '[.profiles[].tag]' '["v1","v2","v3","v4","v5"]'
expect five 'stage("lighting") | [(.durations | length), (.steps[] | .from, (.change.mean * 10 | round))]' '[5,1,10]'
run 0 trend [1-5].passtime
check 'the result comes first' grep -q '^Result  The first step is at profile 3 (v3)' <(head -1 out)
prints '^lighting +▁▁███ .* \*4\.9[0-9] ms'
check 'it fits 80 columns' test "$(wc -L <out)" -le 80
run 0 trend [1-5].passtime --format markdown
prints '^\| lighting \|.* \*\*4\.9[0-9] ms ±'
run 0 trend [1-5].passtime --format csv
prints '^[0-9]+,stage,"lighting","ns",2,"3.passtime","v3",0,[0-9.]+,[0-9.]+,true,1'
run 0 trend 1.passtime 2.passtime
prints 'No step is beyond'

make_profile sound other.passtime v2 b 400
trend devices 1.passtime other.passtime 2.passtime
expect devices "[$steps, [.profiles[].series], (.warnings | length)]" '[[],[0,1,0],1]'
run 0 trend 1.passtime other.passtime
prints 'Nothing was compared'

for name in failed many drift empty; do make_profile "$name" "$name.passtime" "$name" a 100; done
trend gaps 1.passtime {failed,empty,drift}.passtime 3.passtime
expect gaps '[[.profiles[].trusted], (stage("lighting").steps[] | .from, .to)]' '[[true,false,false,false,true],0,4]'
run 0 trend 1.passtime 2.passtime drift.passtime
prints '^Result  1 of 3 profiles could not be compared'
prints '^Total .* ms!$'
trend apps 1.passtime "$SOURCE/tests/saved/frame.passtime"
expect apps '.warnings[0] | test("different apps: profile 1 is of terrain, and 2 of")' true
trend added 1.passtime many.passtime 2.passtime
expect added '.stages[-1] | [.first_step, [.durations[] != null]]' '[null,[false,true,false]]'
run 0 trend 1.passtime many.passtime
prints '^More +--all lists 28[0-9] more'

make_profile hostile $'\e[2J|.passtime' $'=1|@me <b>\e]0;x\a' a 200
for format in text json csv markdown; do
    run 0 trend --all --format "$format" 1.passtime $'\e[2J|.passtime' {failed,empty}.passtime
    is_clean "$format"
    cp out "hostile.$format"
done
check 'a tag is no formula' grep -qF "\"'=1|" hostile.csv
check 'a tag is no markup' grep -qF '=1\|\@<!-- -->me \<b\>' hostile.markdown

run 2 trend
says 'name the profiles'
run 1 trend 1.passtime missing.passtime
says missing.passtime
run 1 trend 1.passtime "$SOURCE/tests/saved/live.passtime"
says 'is a live profile'
run 1 trend {0..1000}.passtime
says 'at most 1000 profiles'
trend old "$SOURCE"/tests/saved/{frame,frame}.passtime
expect old "[$steps, .profiles[0].tag]" '[[],null]'

run 0 report 1.passtime --format markdown
prints '^- \*\*Tag:\*\* v1$'
prints '^\| 1 \| gbuffer \| 4\.0+ ms ±[0-9.]+ \| 40'
run 0 report --format markdown $'\e[2J|.passtime' {drift,empty}.passtime "$SOURCE/tests/saved/live.passtime"
is_clean 'a report in Markdown'
prints 'UNSOUND'
prints '\*\*DRIFT\*\* lighting'
check "a recording's text is a block" grep -q '^    ' <(tail -1 out)
run 1 report 1.passtime missing.passtime 2.passtime --format json
check 'a bad file does not stop the rest' test "$(jq -r .tag out | xargs)" = 'v1 v2'
run 3 report 3.passtime 1.passtime --budget 11ms
prints '^==> 1.passtime <==$'
run 2 report 1.passtime 2.passtime --format csv
says 'passtime trend --format csv'

for format in text markdown; do
    run 0 diff 2.passtime 3.passtime --format "$format"
    check "diff's verdict comes first in $format" grep -q 'Result.* is slower' <(head -1 out)
done

profile tagged --sample --no-capture --no-validate --tag $'a\e[1mb' -- --size 64x36
expect tagged .tag '"a?[1mb"'
trend tagged tagged.passtime
expect tagged '.profiles[0].tag' '"a?[1mb"'
