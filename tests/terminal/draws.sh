#!/bin/bash
# Unfolding a pass into its draws. tests/app/cases/pictures.c gives the known answers.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

view 80 24 sound
keys Enter && see 'Stage 1: gbuffer' && see 'not counted: .*example-host'
keys Escape && see 'Render Stages'

export HOME=$work
"$passtime" frame --frame 1 --loops 1 --no-capture -o "$work/real.passtime" -- \
    "$BUILD/tests/bin/passtime-testapp" pictures --headless >/dev/null
launch 80 24 env HOME="$work" "$passtime" view "$work/real.passtime"
see 'Device connected'
keys Tab / Secondaries Enter && see '▶ 3 Secondaries'
keys Enter && see 'Start the app again'
keys y && see '▶ +1 +2 +6 +[0-9,]+ +16,384' && see '^ +3 +3 +6 +[0-9,]+ +16,384'
help_lists '?' 'roll_up sort explain picture' 'zoom_in rename_stage'
keys O && see '▶ +3 +3 '
keys b && see 'by pipeline' && see '^. +2 +2 +12 +[0-9,]+ +32,768'
keys b && see 'by fragment shader' && see '▶ +3 [0-9a-f]{12} +18 +[0-9,]+ +49,152'
keys v && see 'That row has several draws'
keys b / 'pipeline 3' Enter && see '▶ +3 +3 ' && see_no '^. +1 +2 '
keys Escape && see_no filter: && keys O && see '▶ +1 +2 '
keys o && see '▼Vertices'
click 55 1 && see '▼Samples'
click 20 3 && see '▶ +2 +2 '
keys v && see 'Draw 2 changed 16,384'
keys Escape && see 'b roll up'
keys Enter && see 'fragment shader [0-9a-f]{12}, pipeline 2'
keys q && see '▶ +2 +2 '
keys E && patience=120 see 'are timed'
see '▶ +2 +2 .* 16,384 +-?[0-9.,]+ [mµn]?s ±'
keys b && see 'saves without it' && see '^. +2 +2 .* 32,768 +-?[0-9.,]+ [mµn]?s ±'
keys q && see '▶ 3 Secondaries'

keys Escape && see Quads && keys / Ramp Enter && see '▶ 6 Ramp'
keys Enter && see 'compute shader'
