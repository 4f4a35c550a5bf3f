#!/bin/bash
# Folds, the keys that follow images, renaming, and the counter tracks.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

export HOME=$work
open() {
    launch 120 45 "$passtime" view "$work/$1.passtime"
    see 'Device connected'
}

"$passtime" frame --sample --frame 2 --loops 1 --no-capture -o "$work/sample.passtime" >/dev/null
open sample
see 'Fragment invocations │' && see 'Input vertices +│'
lacks 'Input primitives +│' || fail 'a track repeats another'
keys T && see 'look like others: [0-9]+ more' && keys x && see 'Input primitives +│'
keys T && see_no 'Input primitives +│'
keys x Tab / Scene Enter Escape && see '▶ 1 Scene'
see 'Reads +T1 .*\(from stage 0\)' && see 'Writes +T2 \(read by stages 2, 3\)'
keys '>' && see '▶ 2 Bloom' && see 'Stage 2 reads T2 from stage 1; \. goes to another reader'
keys . && see '▶ 3 Post'
keys . && see '▶ 2 Bloom'
keys '<' '<' && see '▶ 0 Shadow'
keys '<' && see 'not known to read'

keys R && see 'Name of the stage'
keys -l 'Sun =1' && keys Enter && see '▶ 0 Sun =1'
keys R && retype other && keys Escape && see 'o sort' && see '▶ 0 Sun =1'
"$passtime" diff "$work/sample.passtime" "$SOURCE/tests/saved/frame.passtime" --batch --all >"$work/out"
grep -q '^0 Sun =1 ' "$work/out" || fail 'diff lacks the name'
open sample
keys Tab / Sun Enter && see '▶ 0 Sun =1'
keys R C-u Enter Escape && see '▶ 0 Shadow'

"$passtime" frame --gl zink --frame 2 --loops 1 --no-capture -o "$work/terrain.passtime" -- \
    glmark2 -s 256x256 -b terrain >/dev/null
open terrain
keys Tab x o && see 'In order'
[[ $(screen | grep -cE '^. +[0-9]+ \+ 8 mips of T') == 5 ]] || fail 'not five folds'
lacks BlitImage || fail 'a blit has a row'
keys / 'blitimage 128x128' Enter && see '▶ +[0-9]+ BlitImage 128×128 #1'
keys Escape && see '▶ +[0-9]+ \+ 8 mips'
keys Enter && see '▶ +[0-9]+ +BlitImage 128×128 #1' && see '^. +[0-9]+ +BlitImage 1×1 #1'
keys Up && see '▶ +[0-9]+ - 8 mips' && see 'the sum of 8 stages'
keys Enter && see_no BlitImage
