#!/bin/bash
# The windows, the help and the key map.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

view 80 24 failed
keys i && see 'Status +not here' && see 'Serial +0123-4567' && see 'Driver +exampledrv'
keys Escape && see_no Serial
keys '!' && see 'Raise --watchdog' && see '! Counters unfinished'
keys q t && see '▶ Timing +failed +3.60 s' && see 'replaying the capture'
keys r && see 'Cannot rerun: the capture is on example-host'
keys Up c && see 'Cannot cancel: Screenshot is not running'
click 10 7 && see 'Log of Counters'
click 0 22 && see_no 'Log of'
click 65 0 && see Serial
keys q && see_no Serial
keys '?' && see 'a Left +pan left'
keys End && see 'Ctrl it zooms'

view 80 24 sound NO_COLOR=1
click 3 1 && see 'Picture 160x120, zoom 1.0' && see_screen picture
keys W && see 'zoom 4.0'
keys A A A A K K K K && see_screen picture-corner
drag 60 15 20 5 && eventually eval '! is_golden picture-corner'
keys f && see_screen picture
keys x && see '^┌─ Picture'
keys '[' && see '^.{4}┌─ Picture'
keys ']' && see '^┌─ Picture'
mouse 64 40 10 && see 'zoom 1.4'

# tmux has no graphics, so the test gives the answers of a terminal that has.
sends() { grep -aq -- "$1" "$work/output"; }
for case in $'\033[?62;4c|\033Pq' $'\033_Gi=31;OK\033\\|\033_Ga=T,i=32'; do
    view 80 24 sound -u TMUX TERM=xterm-256color
    mux pipe-pane -t view "cat >'$work/output'"
    keys v && see Picture && eventually sends $'\033\\[16t'
    keys -l $'\033[6;16;8t'"${case%|*}"
    eventually sends "${case#*|}"
    rm "$work/output"
done

mkdir -p "$XDG_CONFIG_HOME/passtime"
printf 'keys:\n  zoom_in_fast: [e, F2]\n  quit: w\n' >"$XDG_CONFIG_HOME/passtime/config.yaml"
view 80 24 sound
see '\+/s zoom' && see 'w quit'
keys F2 && see '┬3.5 ms'
keys '?' && see 'e F2 +zoom in, faster'
keys w w && see_restored 0
printf 'keys:\n  quit: q\n  zoom: e\n' >"$XDG_CONFIG_HOME/passtime/config.yaml"
launch 160 24 "$passtime" view "$(fixture sound)"
see 'config.yaml:3: "zoom" is not an action' && see 'ended with 1'
