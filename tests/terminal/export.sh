#!/bin/bash
# The Export menu, its task and its pop-up.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

view 80 24 sound
keys e && see 'renderdoc .* device not here' && see '▶ perfetto'
keys Enter && see 'Exported to' && see "$work/sound.pftrace"
keys Escape && see_no 'Exported to'
keys e Enter && see "$work/sound-2.pftrace"
cmp "$work/sound.pftrace" "$work/sound-2.pftrace"
keys q e && see '▶ perfetto' && click 10 11 && see "$work/sound.png"
keys q e Up Enter && see 'Export failed' && see 'example-host'
keys q e End Enter && see "$work/sound.html"
grep -q '<h1>terrain' "$work/sound.html"

needs_captures
export HOME=$work
"$passtime" frame --sample --frame 2 --loops 1 -o "$work/real.passtime" >/dev/null

# A replayer that waits to be let go, so that the task can be seen and cancelled.
mkdir "$work/bin"
printf '#!/bin/sh\necho held\nuntil [ -e %q ]; do sleep 0.05; done\nexec %q "$@"\n' "$work/go" \
    "$(command -v gfxrecon-replay)" >"$work/bin/gfxrecon-replay"
chmod +x "$work/bin/gfxrecon-replay"
launch 80 24 env PATH="$work/bin:$PATH" HOME="$work" \
    "$passtime" view "$work/real.passtime"
see 'Device connected'
keys e Enter && see '▶ Export +running +starting the replayer' && see '│ held'
keys c && see '▶ Export +cancelled'
[[ -z $(compgen -G "$work/real.rdc*") ]] || fail "a cancelled export left a file"
touch "$work/go"
keys r && see 'Exported to' && see "$work/real.rdc"
[[ $(head -c 4 "$work/real.rdc") == RDOC ]] || fail "not a RenderDoc file"
