# shellcheck shell=bash
# Drives passtime in a tmux server of its own. Every check waits until the screen agrees.
set -euo pipefail

work=$(mktemp -d)
export LC_ALL=C.UTF-8 XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache
export XDG_STATE_HOME=$work/state PASSTIME_QUEUE_FOLDER=$work PASSTIME_NO_VALIDATE=1
export ANDROID_ADB_SERVER_PORT=0 ANDROID_USER_HOME=$work/android # none of the user's
unset NO_COLOR TMUX DISPLAY WAYLAND_DISPLAY
lavapipe=/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json
[[ -e $lavapipe ]] || lavapipe=/usr/share/vulkan/icd.d/lvp_icd.json
export VK_ICD_FILENAMES=${PASSTIME_TEST_DRIVER:-$lavapipe}
passtime=$BUILD/passtime

mux() { tmux -u -S "$work/socket" -f /dev/null "$@"; }

# The program saves its state after a hang-up, so wait until it has ended.
end_view() {
    mux kill-session -t view 2>/dev/null || return 0
    for _ in {1..500}; do
        grep -qs '(passtime) [^Z]' "/proc/$(cat "$work/pid")/stat" || break
        sleep 0.02
    done
}

clean_up() {
    end_view
    mux kill-server 2>/dev/null || true
    rm -rf "$work"
}
trap clean_up EXIT

screen() { mux capture-pane -p -t view "$@"; }
keys() { mux send-keys -t view "$@" || fail "keys $*"; }
ask() { mux display-message -p -t view "$1"; }
resize() { mux resize-window -t view -x "$1" -y "$2"; }

fail() {
    echo "FAIL at line ${BASH_LINENO[-2]}: $*" >&2
    screen >&2 || true
    exit 1
}

eventually() {
    local deadline=$((SECONDS + ${patience:-20}))
    until "$@"; do
        ((SECONDS < deadline)) || fail "$*"
        sleep 0.02
    done
}

shows() { grep -Eq -- "$1" <<<"$(screen "${@:2}")"; }
lacks() { ! shows "$@"; }
says() { [[ $(ask "$1") == "$2" ]]; }
see() { eventually shows "$@"; }
see_no() { eventually lacks "$@"; }

# Ends the test here, unless GFXReconstruct is installed.
needs_captures() {
    command -v gfxrecon-replay >/dev/null && return
    echo "skipped from here on: GFXReconstruct is not installed"
    exit 0
}

fixture() {
    "$BUILD/tests/bin/make-profile" "$1" "$work/$1.passtime"
    echo "$work/$1.passtime"
}

# launch COLUMNS ROWS COMMAND...: when the command ends, the screen says how.
launch() {
    mux has-session -t keeper 2>/dev/null || mux new-session -d -s keeper cat
    end_view
    # shellcheck disable=SC2016 # expanded by the inner shells
    mux new-session -d -s view -x "$1" -y "$2" bash -c '
        trap : INT
        modes=$(stty -g)
        bash -c "echo \$\$ >\"\$0\"; exec \"\$@\"" "$0" "$@"
        echo "ended with $?"
        [[ $(stty -g) == "$modes" ]] && echo "modes restored"
        exec cat' "$work/pid" "${@:3}"
}

# view COLUMNS ROWS FIXTURE [NAME=VALUE...]
view() {
    launch "$1" "$2" env "${@:4}" "$passtime" view "$(fixture "$3")"
    see 'help +[^ ]+ quit'
}

# home COLUMNS ROWS [NAME=VALUE...]: the home screen, in the current folder.
home() {
    launch "$1" "$2" env -C "$PWD" "${@:3}" "$passtime"
    see 'Saved profiles'
}

# help_lists KEY 'ACTION...' 'ACTION...': the help, which that key opens, names the first actions
# and none of the second. The terminal grows meanwhile, so that all of the help is in view.
help_lists() {
    local size action
    read -ra size <<<"$(ask '#{window_width} #{window_height}')"
    resize 100 80
    keys "$1" && see 'Other keys' && see ' redraw +│'
    for action in $2; do
        see " $action +│"
    done
    for action in $3; do
        lacks "  $action +│" || fail "the help lists $action"
    done
    keys q && see_no 'Other keys'
    resize "${size[@]}"
    eventually is_drawn
}

is_drawn() { [[ $(screen | tail -n 1) == *' help '* ]]; }

# Replaces the text at the cursor.
retype() { keys C-u && keys -l -- "$1"; }

# mouse BUTTON X Y [m]: one SGR report, with X and Y from 0.
mouse() { keys -l "$(printf '\033[<%d;%d;%d%s' "$1" $(($2 + 1)) $(($3 + 1)) "${4:-M}")"; }
click() { mouse 0 "$1" "$2" && mouse 0 "$1" "$2" m; }
drag() { mouse 0 "$1" "$2" && mouse 32 "$3" "$4" && mouse 0 "$3" "$4" m; }

see_restored() {
    see "ended with $1"
    see 'modes restored'
    eventually says '#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{mouse_sgr_flag}' '0 1 0 0'
}

is_golden() { [[ $(screen) == "$(<"$SOURCE/tests/terminal/screens/$1.txt")" ]]; }

# Compares the whole screen with a saved one. UPDATE_SCREENS=1 saves it instead.
see_screen() {
    if [[ ${UPDATE_SCREENS:-} ]]; then
        sleep 0.5
        screen >"$SOURCE/tests/terminal/screens/$1.txt"
    fi
    eventually is_golden "$1"
}
