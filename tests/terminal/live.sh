# Live bars on a terminal: the graph, inspecting, saving, capturing, and the home screen.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
cd "$work"

is() { [[ $("$passtime" report "$1" --format json | jq -c "$2") == "$3" ]] || fail "$1: $2 is not $3"; }
live() { launch 80 24 env -C "$work" "$passtime" live "$@"; }

live --sample --budget 300 -o stall.passtime -- --size 64x64 --frames 30 --stall 10=400
see 'ended 0:'
see 'Frames +30 +30'
see '^ +╵[0-9.]+ s +╵[0-9.]+ s'
see '300 ms .─+' # the first frame compiles shaders, and may reach the line too
see '─{8}!─{9}!─{9}!'
see '48;5;33m' -e
help_lists '?' 'next_slow save legend' 'pause capture_next classic measure filter'
keys N N
see 'Frame 20 at .*, over budget'
see 'app 4[0-9][0-9] ms'
keys Enter
see 'more than usual: .*running for'
see 'this frame +median +difference'
keys Enter
see_no 'more than usual'
keys Left
see 'Frame 19 at'
click 17 8
see 'Frame 10 at'
keys l
see 'vkQueueSubmit'
keys Escape
see_no 'vkQueueSubmit'
keys S
retype renamed
keys Enter
see 'Saved renamed.passtime'
keys q
see_restored 0
is renamed.passtime '[.complete, .frames.count]' '[true,30]'

# Without colour, the stalls are the app's segment by their sign.
launch 80 24 env NO_COLOR=1 "$passtime" view --ascii "$work/renamed.passtime"
see '300 ms .-{8}#-{9}#-{9}#'
see '# app .*@ compile .*% upload'
launch 80 24 env NO_COLOR=1 "$passtime" view "$work/renamed.passtime"
see '300 ms .─{8}█(─{9}█){2}'

live -o two.passtime -- sh -c "vkcube & $BUILD/passtime-sample --size 64x64"
see 'vkcube, window 1'
see 'passtime-sample, window 1'
keys Space
see 'paused, still recording'
keys Space
see_no 'paused'
keys q
see_restored 0

live -o hung.passtime -- "$BUILD/tests/bin/passtime-steps" draw=20 sleep=600000
see 'Hang: no present for [0-9.]+ s now, in frame 21'
see 'Frames +21 +21'
see 'Hang: no present for [1-9][0-9.]+ s now'
keys Left
see 'Frame 21 at .* and not ended'
keys q
see_restored 0

# A frame that was taken is saved, even if the user leaves at once. Slow frames keep its mark in view.
live --loops 2 --budget 2000 -o taken.passtime --sample -- --size 64x64 --stall 1=300
see 'Frames +([3-9]|[0-9]{2}) '
keys c
see '─ 1 taken, recording'
see '─C+─'
keys C-c
see_restored 0
is taken.passtime .complete true
is taken-2.passtime '[.kind, .complete, .frame.source, .capture]' '["frame",true,"app",null]'

home 80 24
see '[0-9] [mµ]s live .*renamed'
keys n Up Right
see '\(\*\) Live bars'
see_no 'Frame to take'
keys Down Down Down Down Down Down Down
see '▶ Duration'
retype 1
keys Down
retype fast
keys Enter
see 'Budget: give a time'
retype '2 Hz'
keys Enter
see '500 ms .─'
see 'ended 0:'
keys q
see 'Saved .*sample-live-'
keys Enter
see 'saved 0:'
