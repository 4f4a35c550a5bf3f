# A profile from someone else is only data. It names a program `trap` everywhere, and a host that
# a stand-in for ssh would note.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
cd "$work"

mkdir bin
for program in trap ssh adb passtime-adb; do
    printf '#!/bin/sh\necho "%s $*" >>"%s/sprung"\nexit 1\n' $program "$work" >bin/$program
done
chmod +x bin/*
# passtime looks beside itself for its agents.
cp "$BUILD/passtime" bin
ln -s "$BUILD"/{passtime-agent,passtime-sample,libVkLayer_passtime.so} bin
export PATH=$work/bin:$BUILD:$BUILD/tests/bin:$PATH

# is_plain FILE: UTF-8, with no control character but line ends.
is_plain() {
    iconv -f UTF-8 -t UTF-8 "$1" >/dev/null && ! tr -d '\r' <"$1" | grep -aq '[[:cntrl:]]'
}

# harmless STATUS ARGS...
harmless() {
    local status=0
    passtime "${@:2}" >out 2>&1 </dev/null || status=$?
    [[ $status == "$1" && ! -e sprung ]] && is_plain out && return
    cat -v out sprung >&2 || true
    fail "passtime ${*:2} exited with $status"
}

no_cell_is_a_formula() {
    python3 - <<'END' || fail "$(<out)"
import csv, re, sys
cells = [cell for row in csv.reader(open("out", newline="")) for cell in row]
formulas = [cell for cell in cells if re.match(r"\s*[=+@-]", cell)]
sys.exit(bool(formulas) or not any(cell.startswith("'=") for cell in cells))
END
}

for kind in frame live system; do
    poison "$SOURCE/tests/saved/$kind.passtime" $kind.passtime ssh:stranger elsewhere
    harmless 0 report $kind.passtime --all
    grep -qF 'owned' out || fail "the $kind profile's text is not shown"
    harmless 0 report $kind.passtime --format json
    harmless 0 report $kind.passtime --format csv
    no_cell_is_a_formula
    harmless 0 export $kind.passtime --to perfetto
done

for format in text json markdown; do
    harmless 0 diff frame.passtime frame.passtime --format $format
done
harmless 0 shaders frame.passtime
harmless 0 shaders frame.passtime --format json

# Each of these needs the device. Where the profile says that it is this machine, they go ahead, and
# find no such capture.
poison "$SOURCE/tests/saved/frame.passtime" option.passtime ssh:-oProxyCommand=trap elsewhere
poison "$SOURCE/tests/saved/frame.passtime" phone.passtime adb:stranger elsewhere
poison "$SOURCE/tests/saved/frame.passtime" here.passtime local "$(uname -n)"
for file in {frame,option,phone,here}.passtime; do
    harmless 1 rerun "$file"
    [[ $file == here.passtime ]] || grep -qF -- "name it with -d" out || fail "$(<out)"
    harmless 1 export "$file" --to gfxr
    harmless 1 export "$file" --to renderdoc
    harmless 1 shaders "$file" -o shaders
    harmless 1 explain "$file" --stage 0
    harmless 1 diff "$file" "$file" --remeasure
    harmless 1 captures pin "$file"
done

# Nor does consent start the command of a profile that this user has not made.
passtime frame --no-capture --frame 2 --loops 1 -o own.passtime -- passtime-testapp bound --headless >/dev/null 2>&1
poison own.passtime forged.passtime local "$(uname -n)"
for command in rerun explain "export --to gfxr"; do
    read -ra words <<<"$command"
    harmless 1 "${words[@]}" forged.passtime --relaunch
    grep -qF "no record that you made" out || fail "$(<out)"
done

# browse KEYS...: presses each, and then quits.
browse() {
    local key
    see 'owned'
    for key; do
        keys "$key"
        sleep 0.05
    done
    eventually eval 'keys q; shows "ended with"'
    see 'ended with 0'
}
printf '#!/bin/sh\nuntil [ -e "%s/piped" ]; do sleep 0.02; done\nexec passtime "$@"\n' "$work" >bin/watched
chmod +x bin/watched
watch() {
    rm -f piped
    launch 200 50 watched "$@"
    mux pipe-pane -t view "cat >>'$work/raw'"
    touch piped
}
for kind in frame live system; do
    watch view $kind.passtime
    browse Down n Tab Down Tab Down i q w q t Down Down Down r
done
watch
browse Tab Down Tab Down
grep -aq owned raw || fail "the terminal's input was not kept"
! LC_ALL=C grep -aq $'\033]0;\\|\a\\|\302\233' raw || fail "an escape sequence reached the terminal"
# The home screen asks for the list of attached devices, whatever the profiles say.
! grep -s 'trap\|stranger' sprung || fail "a profile was obeyed"

# The stand-ins do notice a log-in that the user asks for.
for kind in ssh adb; do
    status=0
    passtime rerun frame.passtime -d $kind:stranger 2>/dev/null || status=$?
    ((status == 1)) || fail "rerun on $kind:stranger ended with $status"
    grep -q "$kind .*stranger" sprung || fail "the stand-in for $kind was not run"
done
