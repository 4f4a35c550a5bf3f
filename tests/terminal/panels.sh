#!/bin/bash
# The tables, the details and the split.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

view 120 40 sound
see_screen sound-large
see 'E explain'
help_lists '?' 'explain picture rerun_task sort grow' 'record pause rename capture'
keys Tab Down && see '▶ 4 lighting' && see '│ lighting'
keys End && see '▶   Σ opaque +5.00 ms ±0.05'
keys o && see 'In order' && see '^ +Σ scene' && see '^  1 {3}gbuffer'
keys o Home && see 'Stage▲' && see '▶ 5 CopyBuffer'
keys O Home && see 'Stage▼' && see '▶ 0 shadow'
keys / OPAQUX BSpace && see 'Filter: OPAQU ' && see_no '^. 0 shadow' && see '^. 2 decals'
keys Enter && see 'o sort'
keys Escape && see '^. 0 shadow'
keys / nothing && see 'Nothing matches'
keys Escape && see '^. 0 shadow'

keys 2 && see '\[2 Frame GPU Counters\]' && see 'Type +average' && see 'Units +%'
keys Down Down && see 'partial +1,464,000' && see 'Partial: a compute queue'
keys End && see '▶ Samples passed +n/a' && see 'Absent: the driver'
keys o o Home && see '▶ Fragment invocations'
keys / vert Enter && see '▶ Input vertices' && see_no '^. Fragment invocations +partial'

view 80 24 sound
keys BTab End && see 'Samples passed +n/a'
keys Home && see '│ gbuffer'
keys x && see_no Timeline && keys PageDown && see '46 kept, 4 dropped' && see '─x─'
keys Tab && see Timeline && see_no 'Render Stages'
keys x && see 'Render Stages' && see_no 'Utilisation'
keys ']' ']' && see 'Utilisation'
keys '[' '[' && see_no 'Utilisation'
click 5 17 && see '▶ 0 shadow'
click 5 14 && see 'Stage▲'
click 25 13 && see '\[2 Frame GPU Counters\]'
drag 70 13 70 17 && see 'Utilisation'

# What cannot be trusted is marked without colour too, even with one half maximised.
view 80 24 drift NO_COLOR=1
see_screen drift
keys x && see UNSOUND && see '! Drift' && see '!lighting'
view 80 24 failed
see_screen failed
view 80 24 empty
keys n p z m w d 1 Down o 2 Down v && see 'There is no picture'
view 120 40 hostile
see_screen hostile
[[ $(ask '#{pane_title}') != owned ]] || fail 'a label set the title'
