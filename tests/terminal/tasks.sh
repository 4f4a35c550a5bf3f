#!/bin/bash
# Rerun and cancel in a reopened profile, with a device that never answers.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

# passtime looks for its agent beside itself.
cp "$passtime" "$work/passtime"
passtime=$work/passtime
printf '#!/bin/sh\nwhile read -r _; do :; done\n' >"$work/passtime-agent"
chmod +x "$work/passtime-agent"

view 80 24 local
see 'Device connected'
keys t r && see '▶ Timing +running'
keys Down r && see '▶ Counters +queued'
keys c && see '▶ Counters +cancelled'
keys q && see 'Timing: ' && see '! Counters cancelled'
keys 2 && see '\[2 Frame GPU Counters\]'
kill -TERM "$(<"$work/pid")"
see_restored '[0-9]+'

launch 80 24 "$passtime" view "$work/local.passtime"
see '! Timing cancelled' && see '! Counters cancelled'

printf '#!/bin/sh\nexit 1\n' >"$work/passtime-agent"
keys t r && see '▶ Timing +failed' && see 'Device lost'
