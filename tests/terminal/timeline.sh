#!/bin/bash
# The timeline, with keys and the mouse.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

whole='┬0 ms─+┬2 ms─+┬4 ms─+┬6 ms─+┬8 ms'
fit() { keys f && see "$whole"; }

view 80 24 sound
see_screen sound
keys w && see_screen zoomed
keys s && see "$whole"
keys W && see_screen zoomed-fast
for pair in 'd a' 'Right Left' 'D A' 'S-Right S-Left'; do
    keys "${pair% *}" && eventually eval '! is_golden zoomed-fast'
    keys "${pair#* }" && see_screen zoomed-fast
done
keys D D D D D D D D && see '▏lighting'
keys S && see "$whole"

keys Down && see_no 'Queue 0'
keys Up && see 'Queue 0'
keys S-Down && see 'Compute inv'
keys S-Up && see 'Queue 0'
keys End && see_no 'Queue 0'
keys Home && see 'Queue 0'

keys n && see '▶ 2 decals' && see '│ decals'
keys z && see '┬6.5 ms'
fit
keys p p && see '▶ 0 shadow'
keys m && see 'Range 2.00 ms'
keys n n && see 'Range 7.00 ms' && see '======'
keys Escape && see_no Range

click 68 7 && see '▶ 4 lighting'
click 30 5 && see '▶   Σ scene' && see 'the sum of 3 stages'
click 20 4 && see 'Segment +1 of 1'
drag 15 3 46 3 && see 'Range 5.00 ms'
keys m && see_no Range
mouse 65 30 6 && see_no 'Queue 0'
mouse 64 30 6 && see 'Queue 0'
drag 79 4 79 11 && see_no 'Queue 0'
click 79 4 && see 'Queue 0'
mouse 80 15 6 && see_no '┬8 ms' && see '┬0 ms'
mouse 67 30 6 && see_no '┬0 ms'
mouse 66 30 6 && see '┬0 ms'
drag 60 6 30 6 && see_no '┬0 ms'
click 15 12 && see '┬0 ms'
drag 15 12 78 12 && see '░█+$'

# Events narrower than a cell show, and come apart on zooming in.
view 120 40 many
see 'Render .*║║║║' && see 'Transfer +│ +│'
keys 1 / '894 draws' Enter z && see '▏sprite'
