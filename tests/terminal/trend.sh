# The full-screen view of a trend.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"

for n in {01..12}; do
    "$BUILD/tests/bin/make-profile" sound "$work/$n.passtime" "v$n" a $((10#$n < 3 ? 100 : 200))
done
launch 80 24 "$passtime" trend "$work"/??.passtime
see 'The first step is at profile 3 \(v03\)'
see 'Total is slower from 2 \(v02\) to 3 \(v03\)'
see '\*lighting +▁▁█{10} .* \*4.98 ms'
keys Enter
see 'B .*03.passtime'
see 'lighting .* slower'
see 'Picture: Unchanged'
keys q
see 'The first step'
keys Left Left Enter
see 'no earlier profile'
see_no v12
keys D D D D D
see 'v11 +v12'
keys Enter
see 'A .*11.passtime'
see 'no clear change'
keys q
see 'The first step'
click 4 10
see 'lighting is slower from 2'
keys '!'
see 'S1 +Example GPU 9000 on a'
keys q
see_no 'This trend'
keys '?' && see 'select the profile before' && see_no 'pan left'
keys q && see_no 'select the profile'
keys q
see_restored 0

launch 80 24 "$passtime" trend "$work"/0[12].passtime "$(fixture drift)"
see '^ 1 of 3 profiles could not be compared' && see 'change is possible\.$'
see 'Total .* 9.51 ms!'
