# shellcheck shell=bash
# Comes before each script in bin/. Those are made up from Android's documented behaviour.
# $PHONE/commands gets each command line, and $PHONE/before, if it is there, runs first with it.
set -u
# shellcheck disable=SC2034
helpers=${BASH_SOURCE[0]%/*}
command_line="${0##*/} $*"
echo "${command_line//$PHONE/}" >>"$PHONE/commands"
[[ ! -x $PHONE/before ]] || "$PHONE/before" "$command_line" || exit

property() { cat "$PHONE/props/$1" 2>/dev/null || true; }
setting() { cat "$PHONE/settings/$1" 2>/dev/null || true; }
is_debuggable() { grep -qs DEBUGGABLE "$PHONE/apps/$1/flags"; }
# log_line LEVEL TAG TEXT
log_line() { printf '%s/%-8s: %s\n' "$@" >>"$PHONE/log"; }
