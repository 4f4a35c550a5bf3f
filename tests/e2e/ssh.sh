# A lab machine behind a real sshd: copying the agent, arguments, captures, and lost links.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
start_sshd
background+=("$sshd_pid")

# lab_program NAME <<<SCRIPT: puts a program first on the lab's PATH.
lab_program() {
    { echo '#!/bin/sh' && cat; } >"$lab/bin/$1"
    chmod +x "$lab/bin/$1"
}

# ---- Machines that cannot take this agent ----
lab_program uname <<<'echo Linux riscv64'
run 1 frame -d ssh:lab --sample
says "riscv64" "Build and install passtime there"
rm "$lab/bin/uname"
lab_program getconf <<<'echo glibc 2.28'
run 1 frame -d ssh:lab --sample
says "glibc 2.28" "needs 2." " or later"
lab_program getconf <<<'exit 1'
run 1 frame -d ssh:lab --sample
says "not glibc"
rm "$lab/bin/getconf"
check "nothing was copied to them" eventually test -z "$(find "$lab_cache" -type f)"
run 1 frame -d ssh:stranger --sample
says "Host key verification failed"

# ---- First contact ----
lab_program game <<'END'
printf '%s\n' "$@" "$NOTE" >"$HOME/arguments"
exec vkcube
END
# shellcheck disable=SC2016
words=('two words' "it's" '"quoted"' '$(touch made)' '`touch made`' '*' '' '\n' $'a\tb')
: >ssh/logins
profile first -d ssh:lab --frame 2 --env "NOTE=\$HOME 'x'" -- game "${words[@]}"
says "copying the agent to lab"
expect first '[.complete, (.stages | length)]' '[true, 1]'
check "one connection did everything" test "$(wc -l <ssh/logins)" = 1
check "arguments arrive unchanged" diff "$lab/arguments" <(printf '%s\n' "${words[@]}" "\$HOME 'x'")
check "no argument was run" test ! -e made -a ! -e "$lab/made"
check "the device's cache is private" test -z "$(find "$lab_cache" -perm /077 -not -name '*.gfxr')"
run 0 explain first.passtime --relaunch --rounds 3 --format json
cp out explained.json
expect explained .experiments.replays 9
run 0 shaders first.passtime --relaunch -o shaders
check "shaders come from the device" test "$(find shaders -name '*.spv' -size +0 | wc -l)" = 2
run 0 diff -d ssh:lab --frame 2 --pairs 4 --run vkcube --run 'NOTE=b vkcube' --format json
cp out compared.json
expect compared '[.pairs, .sampling.held_at_once]' '[4, true]'
check "nothing is left running" eventually lab_is_tidy

run 0 devices -d ssh:lab --format json
cp out devices.json
expect devices '.devices | map([.name, .state])' '[["ssh:lab", "ready"]]'
run 0 captures -d ssh:lab
check "the agent is copied once" test "$(grep -c copying err)" = 0

# ---- An installed agent is used if it is fit ----
mv "$lab_cache/agents" agents
ln -s "$BUILD/passtime-agent" "$lab/bin/passtime-agent"
run 0 captures -d ssh:lab
check "an installed agent needs no copy" test ! -e "$lab_cache/agents"
rm "$lab/bin/passtime-agent"
lab_program passtime-agent <<<'echo "an older agent" >&2; exit 2'
run 0 captures -d ssh:lab
says "copying the agent"
rm "$lab/bin/passtime-agent"
check "a newer host is not served" test "$(passtime-agent --serves 1 99.0 || echo no)" = no

# ---- A link that is cut ----
# The launch that the file `stall` counts down to waits for ever.
stalling() {
    lab_program "$1" <<END
if [ -e $lab/stall ]; then
    left=\$((\$(cat $lab/stall) - 1))
    echo \$left >$lab/stall
    [ \$left = 0 ] && touch $lab/stalled && exec sleep 600
fi
exec /usr/bin/$1 "\$@"
END
}
stalling vkcube

# cut_during NAME LAUNCH SIGNAL ARGS...: runs passtime, and cuts the link at that launch.
cut_during() {
    local name=$1 signal=$3 status=0
    echo "$2" >"$lab/stall"
    rm -f "$lab/stalled"
    passtime "${@:4}" >"$name.json" 2>err </dev/null &
    eventually test -e "$lab/stalled"
    cut_link "$signal"
    wait $! || status=$?
    rm "$lab/stall"
    check "$name: exits with 1" test "$status" = 1
    says "the link to ssh:lab was lost"
    check "$name: nothing is left running" eventually lab_is_tidy
}

frame=(frame -d ssh:lab --frame 2 --loops 2 --launches 2 --no-capture --format json)
cut_during capture 1 KILL "${frame[@]}" -o capture.passtime -- vkcube
check "without a frame there is no profile" test ! -e capture.passtime
states='[.tasks[].state]'
cut_during timing 2 KILL "${frame[@]}" -o cut.passtime -- vkcube
says "passtime rerun --relaunch"
expect timing "$states" '["done", "done", "failed", "done"]'
cut_during again 1 KILL rerun cut.passtime --relaunch --format json
expect again "$states" '["done", "done", "failed", "done"]'

stop_sshd
run 1 rerun cut.passtime --relaunch
says "cannot use ssh:lab"
listen_on_port
background+=("$sshd_pid")
run 0 rerun cut.passtime --relaunch --format json
cp out rerun.json
expect rerun '[.complete, .frame.total.mean > 0, each("input_vertices")]' '[true, true, [36]]'

# ---- A link that falls silent, so that neither side is told ----
echo 'devices: {lab: {address: "ssh:lab", link_timeout: 3}}' >quick.yaml
cut_during silent 2 STOP "${frame[@]}" --config quick.yaml -o silent.passtime -- vkcube
cut_link KILL 2>/dev/null || true
# The same patience does not end a quiet task on a good link.
lab_program slow <<<'sleep 5; exec /usr/bin/vkcube'
profile slow --config quick.yaml -d lab --frame 2 -- slow

# ---- A device needs nothing but a driver ----
cat >no-tools.yaml <<END
devices:
  bare: {address: "ssh:lab", env: {PATH: /nowhere}}
END
profile bare --config no-tools.yaml -d bare --sample --frame 2
expect bare '[.complete, .capture]' '[true, null]'

needs_program gfxrecon-replay
check "the capture stays on the device" test -f "$lab_cache/$(basename "$(capture_of first)")"
run 0 captures -d ssh:lab
check "the capture is listed" grep -q "game-frame2-.*gfxr" out

# ---- Captures travel both ways ----
run 0 export first.passtime --to gfxr -o fetched.gfxr
check "the fetched capture is whole" cmp fetched.gfxr "$(capture_of first)"
profile here --capture fetched.gfxr
profile there -d ssh:lab --capture fetched.gfxr
check "a capture from here is sent there" cmp fetched.gfxr "$(capture_of there)"
expect there "[.app, (.capture.path | startswith(\"$lab_cache\")), each(\"input_vertices\")]" \
    "$(jq '["fetched", true, [.stages[].counters.input_vertices.mean]]' here.json)"

: >ssh/logins
XDG_STATE_HOME=$work/someone-else run 1 export first.passtime --to gfxr -o other.gfxr
says "you have not used before" "-d"
check "a profile alone sends nobody to its host" test ! -s ssh/logins

stalling gfxrecon-replay
cut_during export 2 KILL export first.passtime --to renderdoc -o cut.rdc
check "no part of the export is left" test -z "$(compgen -G 'cut.rdc*')"
