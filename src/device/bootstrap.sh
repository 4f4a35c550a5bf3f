# Runs in any POSIX shell, and ends by becoming passtime-agent or passtime-adb. The host puts `mark`,
# `program`, `agent`, `serves`, `build` and the function `become` before it, and braces round the
# whole, so that the shell has read all of it before anything else reads the same input. The host
# skips every line without the mark, and sends nothing until it is asked to.
# shellcheck shell=sh disable=SC2154,SC2086
say() { printf '\n%s %s\n' "$mark" "$*"; }

start_if_fit() {
    errors=$("$1" --serves $serves </dev/null 2>&1 >/dev/null) || return
    say start
    become "$1"
}

give_up() {
    say "fail $*"
    exit 1
}

if [ -n "$agent" ]; then
    start_if_fit "$agent"
    give_up "its configured agent $agent is missing, or older than this passtime"
fi
command -v $program >/dev/null && start_if_fit $program

case ${XDG_CACHE_HOME:-} in
/*) agents=$XDG_CACHE_HOME/passtime/agents ;;
*) agents=$HOME/.cache/passtime/agents ;;
esac
build=$build-$(uname -m)
touch -c "$agents/$build" 2>/dev/null
start_if_fit "$agents/$build/$program"

say "lacks $(uname -sm) $(getconf GNU_LIBC_VERSION 2>/dev/null)"
read -r files || exit 1
mask=$(umask)
umask 077
draft=$agents/$build.$$
trap 'rm -rf "$draft"' EXIT
trap 'exit 1' HUP PIPE TERM
mkdir -p "$draft" || give_up "cannot write in $agents"
# File by file and the program last, so that another passtime meanwhile finds all or nothing.
for file in $files; do
    say send
    place=$agents/$build/${file%:*}
    head -c "${file#*:}" >"$draft/file"
    { [ $(($(wc -c <"$draft/file"))) = "${file#*:}" ] && chmod 700 "$draft/file" &&
        mkdir -p "${place%/*}" && mv -f "$draft/file" "$place"; } ||
        give_up "cannot copy $program to $agents; check for free space"
done
rm -rf "$draft"
find "$agents"/* -prune -mtime +30 -exec rm -rf {} +
umask "$mask"
start_if_fit "$agents/$build/$program"
case $errors in
*"shared librar"*) give_up "$program needs a library there; install it. ${errors#*libraries: }" ;;
esac
give_up "cannot run $program in $agents; if that disk is mounted noexec, set XDG_CACHE_HOME there"
