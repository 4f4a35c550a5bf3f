# While the view is open the app stays held. Once it is let go, starting it again needs a yes.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
cd "$work"
patience=120

printf '#!/bin/sh\necho >>starts\nexec %q bound --headless\n' "$BUILD/tests/bin/passtime-testapp" >game
chmod +x game
starts() { [[ $(wc -l <starts) == "$1" ]] || fail "the app was started $(wc -l <starts) times, not $1"; }
open_profile() {
    launch 120 40 env -C "$work" "$passtime" frame --no-capture --frame 2 --loops 2 "$@" -- ./game
    see 'Tasks +4/4'
    keys Tab / Pixels Enter && see '▶ 0 Pixels'
}

open_profile -o held.passtime
see 'game, frame 2 \(passtime-testapp\)'
keys i && see 'Source +process passtime-testapp \(pid [0-9]+\), window 1' && see 'Frame +held'
keys Escape && see_no 'Frame +held'
keys E && see 'of this pass is pixel work'
"$passtime" explain held.passtime --stage Geometry --rounds 3 --relaunch >/dev/null ||
    fail "an open view kept another shell from its profile"
keys q q && see_restored 0
explained=$("$passtime" report held.passtime --format json | jq '[.stages[].experiments | values] | length')
((explained == 2)) || fail "$explained of two answers were saved"
starts 2
rm starts

echo 'devices: {local: {address: local, hold_timeout: 1}}' >brief.yaml
open_profile -o idle.passtime --config brief.yaml
app=$("$passtime" report idle.passtime --format json | jq .frame.pid)
eventually test ! -e "/proc/$app"
keys P && see 'Start the app again\?' && see 'Command +\./game' && see 'has no capture'
keys Escape && see_no 'Start the app again'
starts 1
keys P && see 'Start the app again\?'
keys y && see 'Shaders saved in'
starts 2
keys q q && see_restored 0

# The capture is written only once the frame is let go, which the view does for another shell.
command -v gfxrecon-replay >/dev/null || exit 0
launch 120 40 env -C "$work" "$passtime" frame --frame 2 --loops 2 -o shared.passtime -- ./game
see 'Tasks +4/4'
"$passtime" explain shared.passtime --rounds 3 >/dev/null || fail "an open view kept its capture"
keys Tab / Geometry Enter E && see 'of this pass'
keys q q && see_restored 0
starts 3

# A capture whose replay fails is not a missing one.
mkdir "$work/broken"
printf '#!/bin/sh\necho "[gfxrecon] FATAL - Unreplayable"; exit 255\n' >"$work/broken/gfxrecon-replay"
chmod +x "$work/broken/gfxrecon-replay"
launch 80 24 env -C "$work" PATH="$work/broken:$PATH" "$passtime" view shared.passtime
see 'Device connected'
keys P && see 'Start the app again\?' && see 'exited with code 255' && see 'Unreplayable'
keys Escape && see_no 'Start the app again'
keys q && see_restored 0
