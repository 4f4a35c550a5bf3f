# Output of real phones, which is not distributed, against figures that another reader computed.
samples=${PASSTIME_SAMPLES:-$SOURCE/../shared/samples}
[[ -d $samples/gfxinfo && -d $samples/perfetto ]] || exit 77
samples=$(cd "$samples" && pwd)
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# open NAME FILE [ARGS...]: the report in NAME.json, with the numbers of its CSV as `rows`.
open() {
    echo "$2" >>opened
    run 0 report --format csv "${@:3}" "$samples/$2"
    jq -R '[splits(",") | rtrimstr("\r") | tonumber? // null]' out >rows
    run 0 report --format json "${@:3}" "$samples/$2"
    jq --slurpfile rows rows '.rows = $rows[1:]' out >"$1.json"
}
first='[(.rows | length), .rows[0][5:13], .rows[0][4], .rows[0][18]]'
totals='.totals[0] | [.pid, .frames, .janky]'

open emulator gfxinfo/android14plus-emulator-framestats.txt
expect emulator "$first" '[47, [1367699649, 1375, 16140291, 2393917, 32965792, 427333, 33483292,
    29383708], 1482495357, 1482893315]'
expect emulator '[([.rows[][18]] | add), ([.rows[][4]] | add), ([.rows[][19]] | .[0], add)]' \
    '[8938196865, 8156318908, 1, 1]'
expect emulator '[range(1; 50)] - [.rows[][2]]' '[21, 42]'
expect emulator '[.frames.period, (.frames.windows | length), (.totals[0] | .pid, .frames)]' \
    '[16666666, 1, 19314, 47]'
expect emulator '.frames | [.late, .over_budget, .gpu]' '[47, 47, 44474899]'
open classic gfxinfo/android14plus-emulator-framestats.txt --classic
expect classic '.rows[0][5:9]' '[1419201024, 427333, 33483292, 29383708]'
open block gfxinfo/android6-framestats-block.txt
expect block "$first" '[2, [296563650, 23333, 91334, 24750, 332583, 30833, 37844250, 1231000],
    336141733, 336310483]'
open rows gfxinfo/android6-framestats-rows.txt
expect rows "$first + [[.rows[][18]] | add]" '[4, [950933, 4289219, 483177, 2099636, 563229, 217813,
    4717552, 792917], 14114476, 14386715, 57829831]'
open table gfxinfo/android10-four-column-table.txt --budget 16.67
expect table "$totals" '[14824, 35360, 23595]'
expect table '[.frames.count, .frames.over_budget, ([.rows[][4]] | max), .rows[0][5:9],
    ([.rows[][5:9]] | transpose | map(add))]' '[120, 85, 60940000,
    [20510000, 490000, 7130000, 16370000], [1348280000, 69960000, 1053670000, 1159930000]]'
while read -r name figures; do
    open "$name" "gfxinfo/$name.txt"
    expect "$name" "[($totals), .frames.count]" "[$figures, 0]"
done <<'END'
android12-summary-only [2599, 21, 4]
android9-summary-only [2720, 43, 7]
android6-summary-only [9702, 3, 2]
android4-no-frame-data [29541, null, null]
END

open adreno perfetto/galaxy-s21u-android11-adreno-counters.pftrace
expect adreno '[.totals[0].packets, .start, .start + .duration]' '[5790, 1316796899638504, 1316803453808189]'
expect adreno '[.tracks[] | [.key, .name, .units, .samples, (.first, .max, .samples_sum | . * 1e6 | round)]]' '[
    ["gpu.counter.106", "% Vertex Fetch Stall", "%", 5782, 269088, 477998, 104416743],
    ["gpu.counter.141", "% Linear Filtered", "%", 5782, 12675488, 100000000, 9336310230]]'

switches='[.totals[1:] | sort_by(.name)[].switches]'
# shellcheck disable=SC2016 # jq's variables
of='def of($key): .start as $start | [.tracks[] | select(.key == $key) | .from += $start];'
clocks='of("cpu.frequency") | [(map(.samples) | add), (.[0] | .from, .first)]'
open pixel perfetto/pixel6a-android13-sched-gpufreq.pftrace
expect pixel '.totals[0] | [.switches, .packets, .processes, .threads]' '[11086, 179, 665, 2741]'
expect pixel "$switches" '[2159, 1410, 1562, 1271, 1658, 1617, 746, 663]'
expect pixel "$of"'of("trace.sched")[0].from' 157479547248851
expect pixel "$of$clocks" '[1442, 157479551464834, 1598]'
expect pixel "$of"'of("gpu.frequency") | [.[0].from, .[0].first, map([.samples, .min, .max])]' \
    '[157479791146556, 434, [[64, 0, 434], [64, 0, 251]]]'
run 0 export --to perfetto -o pixel "$samples/$(tail -1 opened)"
check "threads have their names" grep -qaF 'traced [1180]' pixel
check "and their processes'" grep -qaF '[513] of /system/bin/surfaceflinger' pixel
open s20 perfetto/galaxy-s20-android11-sched-switch.pftrace
expect s20 "[.totals[0].switches, .totals[0].packets, $switches]" '[15267, 1872, [5368, 2879, 3299, 3715, 6]]'
expect s20 "$of"'[of("trace.sched")[3].from, .start + .duration]' '[1986338859761, 2002122061422]'
expect s20 "$of$clocks" '[168, 1986357354189, 691.2]'

check "every sample was opened" diff <(sort -u opened) \
    <(cd "$samples" && printf '%s\n' gfxinfo/* perfetto/* | grep -v README | sort)
