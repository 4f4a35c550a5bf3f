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
eventually was_polled 12 12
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
begin native system --trace frames --counters none $game
eventually was_polled 14 5
end
expect native '[.frames.source, .frames.worst[].frame] | [.[0], contains([20, 30])]' '["surface", true]'
close_apps
