#!/bin/bash
# Kinds of terminal, locales, resizes and signals.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

is_ascii() { ! LC_ALL=C grep -q '[^ -~]' <<<"$(screen)"; }

for term in xterm-256color tmux-256color screen linux; do
    view 80 24 sound TERM=$term
    keys W && see_no '┬0 ms'
    keys -l $'\033[1;2D\033[1;2D\033[1;2D' && see '┬0.0 ms'
    # No letter of an unknown sequence may act as a key: this one ends in q.
    keys -l $'\033[1;7q'
    click 5 16 && see '│ lighting'
    keys q && see_restored 0
done

# The mouse reports of terminals that lack SGR.
view 80 24 sound TERM=screen
keys -l $'\033[M &1\033[M#&1' && see '│ lighting'
see_no '\[(38|48);5' -e

view 80 24 hostile LC_ALL=C
is_ascii || fail 'not ASCII under LC_ALL=C'
launch 80 24 "$passtime" view "$(fixture sound)" --ascii
see quit && see_screen ascii
view 80 24 drift NO_COLOR=1
see_no '\[([0-9]+;)*[34][0-8][;m]' -e

# What tmux's status line leaves of 80x24.
view 80 23 sound
see 'Render Stages'

view 80 24 many LINES=24 COLUMNS=80
for window in v t '?'; do
    keys "$window"
    resize 40 10 && see 'too small: 40x10'
    resize 2 2
    resize 200 60 && see '^.{180,}\[i\]'
    resize 80 24 && see_no '^.{81}' && see 'q close'
    keys q && see 'q quit'
done
keys C-l && see terrain

ulimit -c 0
for signal in INT TERM HUP QUIT SEGV ABRT; do
    view 80 24 sound
    kill -"$signal" "$(<"$work/pid")"
    see_restored '[0-9]+'
done
view 80 24 sound
keys C-c && see_restored '[0-9]+'

launch 80 24 bash --norc -i
keys "$passtime view $(fixture sound)" Enter && see 'q quit'
keys C-z && see Stopped && eventually says '#{alternate_on} #{mouse_any_flag}' '0 0'
keys fg Enter && see 'q quit' && eventually says '#{alternate_on} #{mouse_any_flag}' '1 1'
keys n && see '▶ 2 decals'
