#!/bin/bash
# The form and its picker, with an app that only prints what it was given.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"
cd "$work"
mkdir bin 'a place' out
touch bin/zz-data out/taken.passtime
cat >bin/zz-game <<'END'
#!/bin/sh
printf '[%s]' "$@" "$LEVEL" "${PWD##*/}" "$GALLIUM_DRIVER"
echo
until [ -e stop ]; do sleep 0.1; done
exit 7
END
chmod +x bin/zz-game
# With a display named, the agent starts no Xvfb.
form() { home 80 24 PATH="$work/bin:$PATH" DISPLAY=none && keys n && see '▶ Application'; }

form
see 'bundled sample' && see 'sample-frame60-DATE-TIME.passtime' && see 'F1 help +Esc back'
help_lists F1 'open next_panel back' 'refresh rename delete validate filter quit'
keys Enter && see '▶ The bundled sample'
keys -l ./nothing && see '▶ ./nothing +as typed'
keys Enter Enter && see 'Capture failed' && see 'cannot start ./nothing'
keys q Up Z Z - && see '▶ zz-game +on PATH' && see_no zz-data
keys Enter && see 'Application +zz-game' && see 'zz-game-frame60'

# shellcheck disable=SC2016 # must reach the app as it is
keys -l '$HOME * "q? b' && keys Enter && see 'Arguments: the quote in "q\? b is never closed'
keys '"' Tab && keys -l LEVEL && keys Enter && see 'Environment: --env takes NAME=VALUE'
keys -l "='x y'" && keys Down && keys -l 'a place'
keys Down && keys -l game && keys Down Right && see '\(\*\) OpenGL'
click 24 9 && see '\(\*\) Vulkan'
keys Space Down x Enter && see 'Frame to take: give a whole number'
retype 5 && keys Down && keys -l missing && keys Enter && see 'cannot save in missing/'
retype out && keys Down && keys -l taken && keys Enter && see 'out/taken.passtime exists already'
retype fresh && click 25 14

see "Log of Capture: the app's output"
see '\[[$]HOME\]\[\*\]\[q\? b\]\[x y\]\[a place\]\[zink\]'
keys q && see '\[t\] shows its output'
touch 'a place/stop'
see 'zz-game exited with code 7' && see 'no process named game'
keys q && see_no '─ Capture failed' && see '! Capture failed' && see 'File name +fresh'

rm 'a place/stop'
keys Enter && see '\[a place\]'
keys c && see 'Stopped before a frame was taken'
keys Escape && see 'Saved profiles: 1' && see 'taken.passtime'
keys q && see_restored 0
[[ ! -e out/fresh.passtime ]] || fail 'saved without a capture'
[[ $(stat -c %a "$XDG_STATE_HOME/passtime/history") == 600 ]] || fail 'the history is not private'

form
see 'Arguments +[$]HOME \* "q\? b"' && see '\(\*\) OpenGL' && see 'Output folder +out'
see 'zz-game-frame5-DATE'
keys Enter && see 'Name or path'
click 10 4 && see 'Application +\(the bundled sample'
keys Up && keys -l './my game' && see '▶ ./my game +as typed'
retype 'zz-game -l "a b"' && see '▶ zz-game .* command'
keys Enter && see 'Application +zz-game$' && see "Arguments +-l 'a b'"
