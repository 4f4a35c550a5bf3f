# shellcheck shell=bash
# A made-up phone's GPU counters in the frame view, and the key that measures those of one pass.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/frames.sh
source "$SOURCE/tests/android/frames.sh"
# shellcheck source=tests/android/counting.sh
source "$SOURCE/tests/android/counting.sh"
cd "$work"
Xvfb -displayfd 3 -nolisten tcp -noreset 3>display >/dev/null 2>&1 &
display_pid=$!
trap 'end_view; stop_adbd; kill $display_pid; clean_up' EXIT
eventually test -s display
make_counting_phone
rm "$phone/render-stages"
start_adbd "DISPLAY=:$(<display)"

launch 120 60 env -C "$work" "$work/kit/passtime" frame -d "$device" --no-capture --frame 3 --loops 2 \
    --counters hw_vertex_stalls $app
see 'Tasks +4/4'
keys 2 && see 'Vertex stalls +1,000'
keys 1 && see 'H measures the GPU'
keys H && see 'Counters of the pass alone' && see 'Vertex stalls: 1,000.* count'
keys Escape && see_no 'H measures the GPU' && see 'Vertex stalls +1,000'
