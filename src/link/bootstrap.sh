# Runs on the device, in any POSIX shell, and ends by becoming passtime-agent. The host puts
# `mark`, `agent`, `serves`, `build` and `files` before it, and braces round the whole, so that the
# shell has read all of it before anything else reads the same input. The host skips every line
# without the mark, and sends nothing until it is asked to.
# shellcheck shell=sh disable=SC2154,SC2086
say() { printf '\n%s %s\n' "$mark" "$*"; }

start_if_fit() {
    "$1" --serves $serves </dev/null >/dev/null || return
    say start
    exec "$1"
}

give_up() {
    say "fail $*"
    exit 1
}

if [ -n "$agent" ]; then
    start_if_fit "$agent"
    give_up "its configured agent $agent is missing, or older than this passtime"
fi
command -v passtime-agent >/dev/null && start_if_fit passtime-agent 2>/dev/null

case ${XDG_CACHE_HOME:-} in
/*) agents=$XDG_CACHE_HOME/passtime/agents ;;
*) agents=$HOME/.cache/passtime/agents ;;
esac
touch -c "$agents/$build" 2>/dev/null
start_if_fit "$agents/$build/passtime-agent" 2>/dev/null

say "lacks $(uname -sm) $(getconf GNU_LIBC_VERSION 2>/dev/null)"
mask=$(umask)
umask 077
draft=$agents/$build.$$
trap 'rm -rf "$draft"' EXIT
trap 'exit 1' HUP PIPE TERM
mkdir -p "$draft" || give_up "cannot write in $agents"
for file in $files; do
    say send
    head -c "${file#*:}" >"$draft/${file%:*}"
    [ $(($(wc -c <"$draft/${file%:*}"))) = "${file#*:}" ] ||
        give_up "cannot copy the agent to $agents; check for free space"
done
# File by file, so that another passtime that does the same meanwhile finds only whole ones.
chmod 700 "$draft"/* && mkdir -p "$agents/$build" && mv -f "$draft"/lib* "$draft"/*-sample \
    "$draft"/*-agent "$agents/$build/"
rm -rf "$draft"
find "$agents"/* -prune -mtime +30 -exec rm -rf {} +
umask "$mask"
start_if_fit "$agents/$build/passtime-agent"
give_up "cannot run the agent in $agents; if that disk is mounted noexec, set XDG_CACHE_HOME there"
