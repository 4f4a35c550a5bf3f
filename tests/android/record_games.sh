# Live and system profiles of games on a made-up phone, through a real adbd.
# shellcheck disable=SC2119
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/recording.sh
source "$SOURCE/tests/android/recording.sh"
# shellcheck source=tests/android/frames.sh
source "$SOURCE/tests/android/frames.sh"
make_recording_phone
start_adbd
background+=("$adbd_pid")

# ---- Through SurfaceFlinger ----

game=com.example.other
view="SurfaceView[$game/$game.Main\$It's](BLAST)#12"
printf 'RequestedLayerState{%s parentId=3}\n' "Background for SurfaceView[$game/.Main]#10" \
    "a1b2 $view" "SurfaceView[$game.not/.Main](BLAST)#13" "$game/$game.Main#14" >"$phone/layers"
printf '%s\n' "a1b2 $view" "SurfaceView[$game.not/.Main](BLAST)#13" >"$phone/drawing"
touch "$phone/no-views"
open_app $game
echo 'frames: {p50: 20 ms}' >smooth.yaml
begin view live --budget smooth.yaml
eventually was_polled 12 10
kill -TERM "$host"
ends_with 4 "$host"
expect view '[.frames.windows[] | [.name, .source, .count, .lost, .over_budget, .budget, .period]]' \
    "[[\"$view\", \"surface\", 226, 1, 3, 16700000, 8333333]]"
expect view '[.frames.unfinished > 5e8, .frames.gpu, (.frames.worst[1:3][] | .frame, (.cause | scan("[a-z]+ grew")))]' \
    '[true, null, 40, "queue grew", 50, "render grew"]'
run 0 report view.passtime
check "the report names its source" grep -q '^Source  *SurfaceFlinger' out
close_apps

# A native activity has no views. What it drew before the recording is left out.
echo "$game/$game.Main#14" | tee "$phone/layers" >"$phone/drawing"
printf 'TX - %s\n' "$game/.Main#7" "not.$game/.Main#8" StatusBar#1 >"$phone/timeline"
begin native system --trace frames,sched --counters none $game
eventually was_polled 14 5
end
expect native '[.frames.source, .frames.worst[].frame] | [.[0], contains([20, 30])]' '["surface", true]'
expect native '.frames.windows | length' 1
close_apps

# With no other source, the frame timeline gives the app's frames, and nobody else's.
: >"$phone/layers"
touch "$phone/render-stages"
run 0 system -d "$device" --duration 0.3 --format json $game
check "every source is asked for" jq -e '.sources | length == 5' "$phone/asked.json"
cp out timeline.json
expect timeline '[.frames.windows[] | .name, .source, .count, .longest]' "[\"$game/.Main#7\", \"timeline\", 1, 9000000]"
rm "$phone"/{timeline,render-stages}

# ---- Through our layer ----

install_android_layer
# The phone's clock is not ours.
later=(unshare -T --monotonic 5000 -f --kill-child)
"${later[@]}" true 2>/dev/null || later=()
install_game() { install_app "$1" DEBUGGABLE "${later[@]}" "$BUILD/passtime-sample" --headless --size 160x120 "${@:2}"; }

install_game com.example.hitches --frames 47 --compile 24=300 --load 30=64 --sleep 36=300 --stall 42=300
install_game com.example.game --frames 1000000
phone_state >before
run 0 live -d "$device" --format json -o hitches.passtime com.example.hitches
cp out hitches.json
expect hitches '.frames | [.source, .count, .lost, .gpu > 0, .unfinished]' '["layer", 47, 0, true, null]'
expect hitches '[.passes[].name] | contains(["Scene"])' true
run 0 report hitches.passtime --all
tr -s '\n ' ' ' <out | sed -E 's/Frame ([0-9]+)\. /\n\1 /g' >causes
blames() { check "frame $1: $2" grep -qE "^($1) .*$2" causes; }
blames 24 '3 pipelines were created \(water, foam, spray\)'
blames '30|31' 'the pass Scene .*times as long'
blames 36 'asleep for [0-9]+ ms[.;]'
blames 42 'running for [0-9]+ ms[.;]'

# A frame is taken, and the bars go on. The app's views have bars too, and its surface no second ones.
# The made-up views draw faster than time passes, so either window may be the main one.
rm "$phone/no-views"
begin taken live --capture --loops 1 com.example.game
has_frames() { passtime report --format json "$1" 2>/dev/null | jq -e "$2" >/dev/null; }
of_layer='(.frames.windows[] | select(.source == "layer"))'
eventually has_frames taken.passtime "$of_layer.count > 0"
eventually was_polled com.example.game 2
echo "SurfaceView[com.example.game/.Main]#15" | tee "$phone/layers" >"$phone/drawing"
echo >&3
eventually has_frames taken-2.passtime .complete
count=$(passtime report --format json taken.passtime | jq "$of_layer.count")
eventually has_frames taken.passtime "$of_layer.count > $count + 9"
end
expect taken "[.complete, $of_layer.lost, ([.frames.windows[].source] | sort)]" '[true, 0, ["framestats", "layer"]]'
expect taken '.passes[0].mean > 0' true
expect taken '[.warnings[] | scan("Capture is armed|keep no capture")]' '["keep no capture"]'
run 0 report --format csv taken.passtime
check "the frame that was taken is marked" grep -qE 'window 1.*,(true|false),true' out

: >"$phone/layers"
touch "$phone/no-views"
begin tracks system --counters none --trace frames,passes,calls com.example.game
eventually has_frames tracks.passtime '[.tracks[] | select(.events > 3).key] | contains(["trace.passes", "trace.calls"])'
eventually has_frames tracks.passtime "$of_layer.count > 3"
end
expect tracks '[.complete, .frames.source, [.tracks[].absent_because | values]]' '[true, "layer", []]'
rm "$phone/no-views"

# A surface that draws before the game has a swapchain, as a logo does, keeps its own bars.
# shellcheck disable=SC2016
install_app com.example.game DEBUGGABLE sh -c 'until [ -e "$0" ]; do sleep 0.1; done; exec "$@"' \
    "$work/loaded" "$BUILD/passtime-sample" --headless --size 160x120 --frames 1000000
cp "$phone/drawing" "$phone/layers"
begin logo system --counters none --trace frames,passes,calls com.example.game
eventually has_frames logo.passtime 'any(.frames.windows[]; .source == "surface")'
touch loaded
eventually has_frames logo.passtime '[.tracks[] | select(.events > 3).key] | contains(["trace.passes", "trace.calls"])'
eventually has_frames logo.passtime "$of_layer.count > 3"
end
expect logo '[.complete, ([.frames.windows[].source] - ["framestats"] | sort), [.tracks[].absent_because | values]]' \
    '[true, ["layer", "surface"], []]'
: >"$phone/layers"
check "the phone is as it was" diff before <(phone_state)

# A debuggable app need not use Vulkan, and one that runs is left alone.
begin views live $app
eventually was_polled $app 3
end
expect views '[.complete, .frames.source]' '[true, "framestats"]'
close_apps
open_app $app
begin running live $app
eventually was_polled $app 3
end
says "it was running already"
check "and still is" on_phone pidof $app
close_apps
