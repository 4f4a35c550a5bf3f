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
help_lists '?' 'sort measure grow warnings' 'picture tasks export explain save_shaders rerun_task'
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
