#!/bin/bash
# The keys that explain a stage and save its shaders.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"

view 80 24 sound
keys E && see 'No new experiments' && see 'example-host' && see 'Overdraw +2.00' && see Skipped

needs_captures
export HOME=$work
"$passtime" frame --frame 1 --loops 1 -o "$work/real.passtime" -- \
    "$BUILD/tests/bin/passtime-testapp" bound --headless >/dev/null
open_real() {
    launch 120 40 env HOME="$work" \
        "$passtime" view "$work/real.passtime"
    see 'Device connected'
    keys Tab / Pixels Enter && see '▶ 0 Pixels'
}

open_real
keys P && see 'Shaders saved in' && see 'real-shaders'
[[ $(compgen -G "$work/real-shaders/*.spv" | wc -l) == 2 ]] || fail "not two shaders"
keys Escape && see_no 'Shaders saved in'
keys E && see '▶ Explain +running'
keys c && see '▶ Explain +cancelled'
keys r && patience=120 see 'of this pass is pixel work'

open_real
see '│ [0-9]+% ±[0-9]+ of this pass is pixel work'
keys Tab End && see 'Pipeline +[0-9]+ fixed scissor'
