#!/bin/bash
# The picture window, on a frame with known pictures: while it is held, and from its saved profile.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

export HOME=$work
profile=$work/real.passtime
choose() { keys Tab / && retype "$1" && keys Enter && see "▶.* $1"; }

launch 80 24 "$passtime" frame --frame 2 --loops 2 --no-capture -o "$profile" -- \
    "$BUILD/tests/bin/passtime-testapp" pictures --headless
see 'Tasks +4/4' && see 'help +q quit'
choose Quads && see 'color T1,'
keys v && see 'Stage 1: Quads' && see 'Image 1 of 2: color T1, 256x256' && see_no 'Getting|Thumbnail'
keys Tab && see 'Image 2 of 2: depth T2' && see '0.25 to 1,' && see_no 'shown'
keys l && see 'There is no other layer'
keys h && see 'Overdraw of stage 1' && see '0.75 times on average, and 3 at most' && see ' 5-6 .* 10\+'
keys V && see 'Overdraw of the frame' && see '2.41 times'
keys h && see 'Picture 256x256'
keys n && see 'Stage 1: Quads'
keys n n n && see 'Stage 4: Views' && see 'layer 0 '
keys l && see 'layer 1 '
keys n n && see 'Stage 6: Ramp' && see 'Magenta'
keys q q && see 'ended with 0'

# The ramp of characters shows the three quads, with no frame to ask.
launch 80 24 env NO_COLOR=1 "$passtime" view "$profile"
see 'help +q quit'
choose Quads
keys v && see 'Thumbnail: Enter' && see ':{5}.#{10}'
keys Enter && see 'Start the app again\?'
keys n && see_no 'Start the app again'
keys h && see 'Start the app again\?'
keys y && see '0.75 times on average'
keys h && see 'Stage 1: Quads' && see_no 'Getting|Thumbnail'
