# The full-screen view of a comparison.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"

launch 120 36 "$passtime" diff "$(fixture sound)" "$(fixture many)"
see 'Timeline A.*┬0 ms'
see 'Timeline B.*┬0 ms'
see '300 added'

rulers_agree() { [[ $(screen | sed -n 's/.*Timeline [AB]//p' | uniq | wc -l) == 1 ]]; }
eventually rulers_agree
keys / g b u f Enter
see '▶ 1 gbuffer +4.00 ms +4.00 ms +0% .* no clear change'
see 'gbuffer: no clear change'
see_no 'lighting +[0-9]'
keys z
see_no 'Timeline A.*┬0 ms'
eventually rulers_agree
keys Escape
see 'By change'
help_lists '?' 'sort measure grow warnings picture export' 'overdraw tasks explain save_shaders rerun_task'
keys '!'
see 'Two saved profiles'
keys q
rule_is_at() { [[ $(screen | sed -n "$(($1 + 1))p") == *Changes* ]]; }
see_no 'Two saved profiles'
rule=$(($(screen | grep -n Changes | cut -d: -f1) - 1))
drag 40 "$rule" 40 $((rule - 4))
eventually rule_is_at $((rule - 4))
resize 80 24
see 'Changes'
keys q
see_restored 0
see '^Result  The frame'

# A saved one, with its limit, and its pictures.
cd "$work"
cp "$SOURCE/tests/saved/comparison.passtime" .
launch 80 24 env -C "$work" "$passtime" view comparison.passtime
see 'Picture: CHANGED in 2304 of 2304 pixels'
see 'Limit 2/2: The share of changed pixels at 100% is PAST'
keys V
see '─ A ─.*─ B ─' && see '─ Difference ─' && see 'Each is 64×36' && see 'Gain ×1'
keys e && see 'Saved .*/comparison.png'
keys e && see 'Saved .*/comparison-2.png'
keys Enter && see_no '─ B ─'
keys Enter && see '─ B ─' && see_no '─ A ─'
keys w && see 'zoom 1.4'
keys v / s c e n e Enter v && see '1 Scene: image 1/2, color' && see 'Unchanged'
keys Tab && see 'image 2/2, depth'
keys q && see_no 'Difference'
keys q
see_restored 3
see '^Limit .* PAST'

# The home screen lists it, and compares marked profiles.
rm many.passtime
for n in 1 2; do "$BUILD/tests/bin/make-profile" sound "v$n.passtime" "v$n" example-host "${n}00"; done
home 80 24
see '▶ sample .* diff .* comparison' && see 'terrain .* v2'
keys Enter && see 'Picture: CHANGED'
keys q && see 'Saved profiles'
keys m && see 'Only frame profiles'
keys G m c && see 'First mark two'
keys Up Space && see '2 marked' && see '^ \*terrain .* v2'
keys c && see 'A v1.passtime' && see 'lighting .* slower'
keys q && see '2 marked'
keys Up m c && see 'The first step is at profile 3 \(v2\)'
keys q && see '3 marked'
keys Escape && see_no marked
