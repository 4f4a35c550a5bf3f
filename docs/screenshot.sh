#!/bin/bash
# Makes docs/screen.png: the view of a fresh profile of the sample, in a real xterm.
# Usage: docs/screenshot.sh [BUILD_FOLDER [PROFILE]]
# Needs the Debian packages xvfb, xterm, tmux, netpbm and fonts-dejavu-core.
set -euo pipefail

docs=$(cd "$(dirname "$0")" && pwd)
passtime=$(realpath "${1:-build}")/passtime
work=$(mktemp -d)
profile=${2:-$work/sample.passtime}
export LC_ALL=C.UTF-8 XDG_CONFIG_HOME=$work
unset NO_COLOR TMUX

mux() { tmux -S "$work/socket" "$@"; }
finish() {
    mux kill-server 2>/dev/null || true
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap finish EXIT

await() {
    for _ in {1..300}; do
        "$@" && return
        sleep 0.1
    done
    echo "gave up waiting for: $*" >&2
    exit 1
}
is_drawn() { mux capture-pane -p 2>/dev/null | grep 'q quit' >/dev/null; }

[[ -e $profile ]] || "$passtime" frame --sample --batch -o "$profile"
Xvfb -displayfd 3 -nocursor -screen 0 1600x1000x24 -fbdir "$work" -nolisten tcp 3>"$work/display" &
await test -s "$work/display"
DISPLAY=:$(<"$work/display")
export DISPLAY

printf 'set -g status off\nset -g default-terminal tmux-256color\n' >"$work/tmux.conf"
xterm -tn xterm-256color -geometry 120x40+0+0 -fa 'DejaVu Sans Mono' -fs 11 -b 8 -bw 0 \
    -bg '#16181d' -fg '#d8dee9' \
    -e tmux -u -S "$work/socket" -f "$work/tmux.conf" new-session "$passtime" view "$profile" &
await is_drawn
sleep 1 # xterm does not say when it has painted
xwdtopnm -quiet "$work/Xvfb_screen0" | pnmcrop -black | pamdepth 255 | pnmtopng >"$docs/screen.png"
