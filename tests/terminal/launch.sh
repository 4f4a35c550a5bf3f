#!/bin/bash
# Real profiles of the sample: one from the command line, then the same again from the form.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"
cd "$work"
patience=120
mkdir elsewhere

"$passtime" frame --sample --frame 3 --loops 10 --env 'NOTE=a b' -o elsewhere/first.passtime >/dev/null
home 120 40
see '▶ sample .* [0-9.]+ [mµ]?s ±.* first'

keys n Enter && see 'sample +recent'
keys Down Enter && see 'Frame to take +3' && see "Environment +'NOTE=a b'"
keys Enter && see 'Tasks +[1-4]/4' && see_no 'Log of'
see 'Total +[0-9]'
keys q && see 'Saved sample-frame3-' && see 'Saved profiles: 2'
see '▶ sample .* [0-9.]+ [mµ]?s ±.* sample-frame3-'
keys Enter && see 'sample, frame 3' && see 'Render Stages'
keys q q && see_restored 0
