#!/bin/bash
# The home screen: its profiles, its devices, and the terminals that it must suit.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"
cd "$work"
export TZ=UTC

status=0
"$passtime" >out 2>err || status=$?
[[ $status == 2 && ! -s out && $(<err) == *Usage* ]] || fail 'no help without a terminal'

mkdir -p "$XDG_STATE_HOME/passtime"
printf '\x93\x02\xa7history\x91\xde\xff' >"$XDG_STATE_HOME/passtime/history"
home 80 24
see 'no saved profiles yet' && see 'local +ready'
keys Enter && see 'Application'
keys Escape && see 'no saved profiles yet'

for name in sound drift failed; do fixture $name >/dev/null; done
echo junk >bad.passtime
mkfifo pipe.passtime
keys R && see 'Saved profiles: 4'
see 'terrain +example-h. 2023-11-14 22:13 10.01 ms ±0.10 +sound'
see '9.51 ms ±0.09 UNSOUND drift' && see 'n/a UNSOUND +failed'
see '▶ ! it is not a passtime profile +bad'
keys Enter && see 'Cannot open'
keys Enter && see_no 'Cannot open'

keys / S o u Enter && see '1 of 4 with "Sou"' && see '▶ .*sound'
keys Enter && see 'Render Stages' && see 'q back'
keys q && see '1 of 4'
keys / x Enter && see 'No profile matches'
keys r d Enter Escape && see 'Saved profiles: 4' && see '▶ .*sound'

keys r && see 'Rename to: sound'
retype drift && keys Enter && see 'Not renamed: drift.passtime exists already'
keys r && retype ../x && keys Enter && see 'Not renamed: .*no /'
keys r x Escape && see_no 'Rename to'
keys r Home DC && keys -l '影 r' && keys Enter && see '▶ .*影 round'
[[ -f '影 round.passtime' && ! -e sound.passtime ]] || fail 'not renamed'

keys g d && see 'Delete this profile'
keys n && see_no 'Delete this profile'
[[ -f bad.passtime ]] || fail 'deleted without a yes'
keys d y && see 'Deleted bad.passtime' && see 'Saved profiles: 3'
[[ ! -e bad.passtime ]] || fail 'not deleted'

click 5 4 && see '▶ .*failed'
click 5 4 && see '! Timing failed'
keys q && see 'Saved profiles'
click 5 21 && see 'Checks +not validated yet'
keys q '?' && see 'r F2 +rename' && see_no 'pan left'
keys q && help_lists '?' 'rename validate filter' 'next_panel left sort'
click 70 0 && see 'Application'
keys Escape && see 'Saved profiles'
resize 60 10 && see 'too small'
resize 120 40 && see 'example-host .* 影 round'
keys q && see_restored 0

touch $'a\033[31m\377\nb.passtime'
for terminal in xterm-256color tmux-256color screen linux; do
    home 80 24 TERM=$terminal LC_ALL=C NO_COLOR=1
    see 'a\?\[31m\? b' && see '10.01 ms' && see '^> '
    LC_ALL=C lacks '[^ -~]' || fail 'not ASCII'
    lacks $'\033\\[[34][0-8]' -e || fail 'coloured'
done
launch 80 24 env -C "$PWD" "$passtime" --ascii
see '^- Saved profiles'
keys n Enter && see 'Name or path'
kill -TERM "$(<pid)"
see_restored 0

rm "$XDG_STATE_HOME/passtime/history"
mkdir -p many "$XDG_CONFIG_HOME/passtime"
printf 'keys:\n  new_profile: a\n' >"$XDG_CONFIG_HOME/passtime/config.yaml"
tee many/{100..399}.passtime <drift.passtime >/dev/null
cd many
home 80 24
see '\[a\] New profile' && see 'Saved profiles: 300' && see '▶ .*UNSOUND 100'
mouse 65 5 5 && see '▶ .*102'
keys G && see '▶ .*399'

# passtime looks for its agent beside itself.
cp "$passtime" "$work/passtime"
passtime=$work/passtime
printf '#!/bin/sh\nexit 3\n' >"$work/passtime-agent"
chmod +x "$work/passtime-agent"
home 80 24
see 'local +unavailable +passtime-agent exited with code 3'
see 'Phones are not listed: passtime-adb is missing'
printf '#!/bin/sh\nwhile read -r _; do :; done\n' >"$work/passtime-agent"
keys R i && see '▶ local +checking'
see 'Problem +passtime-agent did not answer'
ln -sf "$BUILD/passtime-agent" "$work/passtime-agent"
keys q R && see 'local +ready'
