#!/bin/bash
# The whole trip over SSH: from a slow frame to a faster shader that draws the same picture.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"
# shellcheck source=tests/support/sshd.sh
. "$SOURCE/tests/support/sshd.sh"

start_sshd
trap 'stop_sshd; clean_up' EXIT
cd "$work"
mkdir -p config/passtime
echo 'devices: {shed: {address: "ssh:lab", link_timeout: 5}}' >config/passtime/config.yaml
glslangValidator --quiet -V -g "$SOURCE/tests/cases/shaders/water.frag" -o water.spv

# The editor runs the script in `change` on the file, and says what it found.
cat >'my editor' <<'END'
#!/bin/sh
[ "$1" = --wait ] && [ -t 0 ] || exit 9
cp "$2" opened
exec sh change "$2"
END
chmod +x 'my editor'
edit_with() { echo "$1" >change && keys e; }

launch 80 24 env -C "$work" PATH="$PATH" EDITOR="'./my editor' --wait" "$passtime" frame -d shed \
    --frame 3 --loops 2 --no-capture -o "it's slow.passtime" -- \
    "$BUILD/tests/bin/passtime-shader-app" pipeline "$work/water.spv"
patience=60 see '▶ .*Water'
keys C && see 'Shaders +Stage 0: Water' && see '▶ 1 +fragment' && see '1 +vertex'
keys Enter && see '5 const int ROUNDS = 300;' && see '─ Source ─' && see 'Statistics and assembly'
see 'There are none: the driver'
keys p && see 'vertex shader' && see 'GLSL from SPIRV-Cross' && see 'void main'
keys n && see 'const int ROUNDS'
keys r && see 'There is no edit of this shader yet'

# An error comes with its line, and the next edit starts from the faulty text.
# shellcheck disable=SC2016 # the scripts' own argument
{
    edit_with 'sed -i "s/= 300/= one/" "$1"'
    see "frag:5: 'one' : undeclared identifier" && see '^ +const int ROUNDS = one;'
    cmp opened "$SOURCE/tests/cases/shaders/water.frag"
    edit_with 'exit 3' && see 'exited with code 3' && see "Your edit +it's slow-shaders/"
    grep -q '= one;' opened

    # The link outlasts an edit that is longer than its timeout, and Ctrl-C is the editor's.
    edit_with 'trap "echo interrupted" INT; echo editing; read -r _; sleep 7; sed -i "s/= one/= 1/" "$1"'
    see editing && eventually says '#{alternate_on} #{mouse_any_flag}' '0 0'
    keys C-c && see interrupted && keys Enter
    # On a busy machine, passtime declines to judge.
    patience=120 see 'Stage 0 +Water: (faster|unsound), -[0-9]{2}'
    see 'Picture +Unchanged: all 65536 pixels' && see '─ Old ─.*─ New ─.*─ Difference ─'

    edit_with 'sed -i "s/0.8, 1/place.x < 64u ? 0.0 : 0.8, 1/" "$1"'
    patience=120 see 'CHANGED in 16384 of 65536 pixels'
}
keys v && see '─ Old ─' && keys Left && see 'Difference: black is the same, white is 204 of 255'
keys Escape && see '─ Verdict ─'
keys q && see '─ Source ─' && keys Enter && see 'CHANGED in 16384'
keys q q q && see 'Render Stages'
keys q && see_restored 0
grep -q 'ROUNDS = 1;' "it's slow-shaders"/*.frag

# A saved profile asks before it starts its app again.
launch 80 24 env -C "$work" PATH="$PATH" "$passtime" view "it's slow.passtime"
see '▶ .*Water'
keys C Enter && see 'Start the app again\?'
keys y && patience=60 see 'const int ROUNDS = 300;'
keys r && patience=120 see 'CHANGED in 16384'
