# Later work on a saved profile: --relaunch, --launches, and captures that are checked first.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# A launcher that counts its starts, and runs the words in the file `words`.
mkdir place elsewhere
cp "$BUILD/tests/bin/passtime-testapp" place/game
cat >place/start <<'END'
#!/bin/sh
echo "$NOTE" >>starts
exec ./game $(cat words) --headless
END
chmod +x place/start
echo scaled --count 2 >place/words
starts() { check "the app was started $1 times" test "$(grep -c noted "$work/place/starts")" = "$1"; }

profile bare --no-capture --frame 3 --cwd place --env NOTE=noted -- ./start
expect bare '[.complete, .capture, .frame.source, .frame.process, .frame.window, .frame.samples.launches]' \
    '[true, null, "app", "game", 1, 1]'
run 0 report bare.passtime
check "the text names the process and the window" grep -q "process game (pid [0-9]*), window 1" out
run 0 report bare.passtime --format csv
check "and so does the CSV" grep -q ',app,"\?game"\?,1.$' out
run 1 captures pin bare.passtime
says "has no capture"

# ---- Consent ----
for command in "explain" "shaders -o shaders" "export --to gfxr" "diff bare.passtime --remeasure"; do
    read -ra words <<<"$command"
    run 1 "${words[@]}" bare.passtime
    says "no capture" "--relaunch"
done
XDG_STATE_HOME=$work/someone-else run 1 explain bare.passtime --relaunch
says "no record that you made"
starts 1

cd elsewhere
run 0 explain ../bare.passtime --relaunch --rounds 3 --format json
cd ..
cp elsewhere/out again.json
expect again '.experiments | [.rounds, .caveat]' '[3, null]'
starts 2
run 0 shaders bare.passtime --relaunch -o shaders
check "shaders come from the app" test "$(find shaders -name '*.spv' -size +0 | wc -l)" -ge 2
run 0 diff bare.passtime bare.passtime --remeasure --relaunch --pairs 4 --format json
cp out paired.json
expect paired '[.pairs, (stage("Scaled").pairs | length)]' '[4, 4]'
starts $((3 + 2 * 4))

# ---- An app that has changed ----
echo scaled --count 3 >place/words
run 0 explain bare.passtime --relaunch --rounds 3 --stage Scaled
check "other counts are told" grep -q "not quite the same" <(xargs <out)
echo unlabelled >place/words
run 1 explain bare.passtime --relaunch --again
says "its frame is not the profile's"
echo scaled --count 2 >place/words
echo >>place/game
run 1 explain bare.passtime --relaunch --again
says "no longer the program that was profiled"

# ---- Several launches ----
: >place/starts
profile thrice --launches 3 --loops 7 --frame 3 --cwd place --env NOTE=noted -- ./start
expect thrice '[.complete, .frame.samples.launches, .frame.samples.total, all(.stages[]; .share_margin >= 0)]' \
    '[true, 3, 7, true]'
starts 3
run 2 frame --launches 3 --loops 2 --sample
run 2 frame --launches 2 --manual --sample
check "nothing is left" is_tidy

# ---- Captures ----
needs_program gfxrecon-replay
run 0 diff bare.passtime thrice.passtime --format json
cp out mixed.json
expect mixed 'any(.warnings[]; test("only B ran under the capture layer"))' true

wrap_replayer <<'END'
echo "$NOTE" >"$work/replayed"
exec "$replayer" "$@"
END
run 0 explain thrice.passtime --rounds 3
check "a replay gets the app's --env" grep -qx noted replayed
XDG_STATE_HOME=$work/someone-else run 0 explain thrice.passtime --rounds 3
check "but not that of someone else's profile" grep -qx '' replayed
starts 3

echo scaled --count 3 >place/words
profile other --frame 3 --cwd place -- ./start
echo scaled --count 2 >place/words
edit-capture thrice.passtime thrice.passtime other.passtime
for command in "explain --again" "export --to gfxr"; do
    read -ra words <<<"$command"
    run 1 "${words[@]}" thrice.passtime
    says "its replay differs from the app" "has 3 draws, not 2" "--relaunch"
done
run 0 explain thrice.passtime --rounds 3 --relaunch
starts 4

run 0 export thrice.passtime --to gfxr --relaunch -o anew.gfxr
profile anew --capture anew.gfxr
expect anew '[.frame.source, .frame.process, each("input_vertices")]' \
    "$(jq '["replay", null, [.stages[].counters.input_vertices.mean]]' thrice.json)"
check "nothing is left" is_tidy
