# A profile holds none of the app's arguments, variables or output, and says what it does hold.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

mkdir hunter2-folder
cat >hunter2-folder/game <<'END'
#!/bin/sh
echo "logged in with hunter2-output"
[ "$1 $API_TOKEN" = "--password=hunter2-argument hunter2-variable" ] || exit 9
passtime-testapp semaphore --headless &
[ "$2" != fails ] || { sleep 2 && echo "hunter2-last-words" && exit 1; }
wait
END
chmod +x hunter2-folder/game
app=(--env API_TOKEN=hunter2-variable --env VK_API_TOKEN=hunter2-prefixed --env LP_NUM_THREADS=2
    --cwd hunter2-folder -- "$work/hunter2-folder/game" --password=hunter2-argument)

profile frame --frame 3 --no-capture "${app[@]}"
run 0 live --duration 2 -o live.passtime "${app[@]}"
run 1 system -o system.passtime "${app[@]}" fails
says hunter2-last-words

for kind in frame live system; do
    unpack-profile "$kind.passtime" >records
    check "$kind: the unpacked file names the variable" grep -qa API_TOKEN records
    check "$kind: it has no secret" test -z "$(grep -ao 'hunter2-[a-z]*' records)"
    run 0 export "$kind.passtime" --to perfetto
    passtime report "$kind.passtime" --all >"$kind.txt"
    passtime report "$kind.passtime" --format json >"$kind.json"
    check "$kind: nor have its reports or its trace" \
        test -z "$(cat "$kind".{txt,json,pftrace} | grep -ao 'hunter2-[a-z]*')"
    for row in "Program +game" "Variables +API_TOKEN" " +LP_NUM_THREADS=2" "Machine +$(uname -n)"; do
        check "$kind: --all shows $row" grep -qxE "  $row" "$kind.txt"
    done
    check "$kind: another user is shown the same" \
        diff "$kind.txt" <(XDG_STATE_HOME=$work/other passtime report "$kind.passtime" --all)
done

run 0 diff frame.passtime frame.passtime --format json -o both.passtime
unpack-profile both.passtime >records
check 'a comparison names the variable' grep -qa API_TOKEN records
check 'it has no secret' test -z "$(grep -ao 'hunter2-[a-z]*' records)"

mv frame.passtime moved.passtime
run 0 shaders moved.passtime --relaunch -o shaders
XDG_STATE_HOME=$work/other run 1 shaders moved.passtime --relaunch -o shaders
says "no record that you made"

run 0 report "$SOURCE/tests/saved/secrets.passtime" --all
for secret in API_TOKEN=hunter2-variable --password=hunter2-argument hunter2-output; do
    check "a profile of 0.1.0 shows its $secret" grep -qF -- "$secret" out
done
