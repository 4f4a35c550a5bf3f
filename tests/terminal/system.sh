# A system profile with keys and the mouse: choosing, a manual start, and the timeline.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
cd "$work"

launch 80 24 env -C "$work" "$passtime" system --choose --manual -o idle.passtime
see '\[x\] trace.frames +absent: no app'
see '\[ \] gpu.engines'
help_lists '?' 'open down' 'rename delete filter next_panel'
keys j j j j j Enter
see '\[ \] cpu.frequency'
keys g Enter
see 'Ready'
help_lists '?' record 'left up filter export'
keys Space
see 'Recording: (0\.[3-9]|[1-9])'
keys Space
see 'All cores +[0-9.]+%'
keys q
see_restored 0
[[ $("$passtime" report idle.passtime --format json | jq -c '[.tracks[].key] | [index("cpu.frequency"), index("cpu.load") != null]') == '[null,true]' ]] ||
    fail "the ticks were not followed"

launch 100 30 env -C "$work" "$passtime" system --budget 250 -o run.passtime --sample -- --size 64x64 --frames 12 --stall 10=300
see '12 frames, [1-9] over budget'
see 'Queue 0'
help_lists '?' 'measure filter export grow' 'record sort explain picture'
keys / && keys -l 'frame 10' && keys Enter n
see 'Frame 10, in Frames'
see 'Over budget +by'
keys Escape
see_no 'Finding'
keys m n n
see 'Frames that start in it: 3,'
see 'GPU: Queue 0 +[0-9]+ events, busy for'
keys Escape
see_no 'Range of'
keys / && keys -l 'bloom' && keys Enter n z
see 'Bloom, in GPU: Queue 0'
keys Escape
see_no 'Finding'
see 'Bloom, in GPU: Queue 0'
keys f
drag 30 2 90 2
see 'Range of'
keys Tab x
see 'CPU: All cores +average [0-9.]+%'
keys x Tab e
see 'run.pftrace'
keys q q
see_restored 0

# From the home screen.
home 100 30
keys n Up Right Right
see '\(\*\) System profile'
keys Down Down Down Down Down Down Down
see '▶ Duration'
retype manual
keys Enter
see '\[x\] trace.frames'
keys g Enter
see 'Ready'
keys Space
see 'Recording: [1-9]'
keys Space
see 'Queue 0'
keys q
see 'Saved .*sample-system-'
