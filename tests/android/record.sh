# Live and system profiles of a made-up phone, through a real adbd.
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
phone_state >before
is_as_before() { check "$1 leaves the phone as it was" diff before <(phone_state); }

has_seen_no_app() { (($(tac "$phone/commands" | sed '/force-stop/q' | grep -c '^ps') >= 2)); }

echo $app:web >"$phone/more-processes"
begin named live $app
eventually was_polled $app:web 7
end
rm "$phone/more-processes"
expect named '[.complete, .frames.budget, [.frames.windows[] | [.name, .count, .lost, .over_budget]]]' \
    '[true, 8333333, [["com.example.app/.Main", 199, 131, 1], ["com.example.app/.Web", 199, 131, 1]]]'
check "an app that was started is left running" on_phone pidof $app
run 0 report --format json named.passtime
check "the file gives the same report" cmp out named.json
run 0 report --format csv named.passtime
check "no frame is there twice" test "$(cut -d, -f1,4 out | sort -u | wc -l)" = 399
close_apps

set_property ro.build.version.sdk 29
open_app $app
begin front live --classic
eventually was_polled $app 6
open_app com.example.other
eventually was_polled com.example.other 6
end
says "following $app" "following com.example.other"
expect front '[.app, .frames.budget, (.frames.parts | keys), [.frames.windows[] | [.count, .hidden]]]' \
    '["foreground app", 11111111, ["Draw", "Execute", "Prepare", "Process"], [[199, true], [199, false]]]'
close_apps
run 1 live -d "$device" --duration 0.2
says "no app is in the foreground"
run 1 live -d "$device" com.example.missing
run 2 live

# A run that is stopped, or whose app ends, proves nothing. An idle screen is no hang.
echo 'frames: {p99: 10 s}' >loose.yaml
for kind in live system; do
    begin "short-$kind" "$kind" --duration 600 --budget loose.yaml $app
    eventually was_polled $app 4
    [[ $kind == system ]] || { on_phone am force-stop $app && eventually has_seen_no_app; }
    kill -TERM "$host"
    ends_with 4 "$host"
    expect "short-$kind" .frames.unfinished null
    close_apps
done
expect short-live '.ended_early | test("the app ended")' true
expect short-system '.ended_early | test("a signal")' true
rm "$phone/asked.json"

set_property ro.build.version.sdk 22
begin old live --budget 9 $app
eventually was_polled $app 3
end
expect old '.frames | [.source, .count, .over_budget, .mean]' '["table", 10, 10, 10000000]'
run 1 system -d "$device"
says "needs Android 9"
close_apps
set_property ro.build.version.sdk 33
is_as_before "live"

open_app $app
run 1 validate -d "$device" --format json
cp out checks.json
expect checks '[.checks[] | select(.id | test("gfxinfo|perfetto|gpu_sources")) | .state, (.detail | scan("[0-9]+"))]' \
    '["passed", "19", "0", "0", "passed", "1", "300", "passed", "3"]'
close_apps
rm "$phone/asked.json"
is_as_before "validation"

# An Adreno, whose support is declared as 1, with a pid file that a killed producer has left.
kgsl=$phone/sys/class/kgsl/kgsl-3d0
mkdir -p "$kgsl"
echo 0 >"$kgsl/perfcounter"
set_property graphics.gpu.profiler.support 1
phone_state >before
sleep 600 &
background+=($!)
printf %s $! >"$phone/data/local/tmp/gpu_counter_producer.pid"
run 0 system -d "$device" --list
check "the process that has the stale pid lives" grep -qs ') [^Z]' "/proc/$!/stat"
check "the driver's counters are listed" diff <(grep -o '^. gpu.counter[^.]*\.[^.]*' out | tr -s ' ') - <<'END'
* gpu.counter.3 Fragments (fragment/s)
* gpu.counter.5 % Busy (%)
 gpu.counter.8 Vertex stalls
END
check "the producer is stopped" eventually has_ended producer
is_as_before "a list"

# loader_says TEXT: what Android's loader logs when an app with the driver's layer starts.
loader_says() {
    cat >"$phone/before" <<END
#!/bin/sh
case \$1 in "am start"*)
    ! grep -qs Stages "$phone/settings/gpu_debug_layers" || echo "W/vulkan  : $1 VkRenderStagesProducer" >>"$phone/log" ;;
esac
END
    chmod +x "$phone/before"
}
set_property graphics.gpu.profiler.vulkan_layer_apk com.example.driver
phone_state >before
loader_says "Failed to find layer"
begin lacking system $app
eventually test -s "$phone/asked.json"
check "an app runs without a layer that is missing" on_phone pidof $app
check "which is no longer named" test ! -s "$phone/settings/gpu_debug_layers"
end
says "the app runs without it"
rm -f "$phone"/{asked.json,polls-*}
is_as_before "a missing layer"

loader_says "Loaded layer"
is_ready() { tail -n 1 "$phone/commands" | grep -q SurfaceFlinger; }
: >"$phone/commands"
begin whole system --manual $app
eventually is_ready
check "nothing is traced before the word" test ! -e "$phone/asked.json"
echo >&3
eventually was_polled $app 6
check "the app has the driver's layer" grep -qx VkRenderStagesProducer "$phone/settings/gpu_debug_layers"
check "the GPU keeps its counters" grep -qx 1 "$kgsl/perfcounter"
end
check "and clears them again afterwards" grep -qx 0 "$kgsl/perfcounter"
cp "$phone/asked.json" .
expect asked . '{"duration": 3600000,
    "sources": ["linux.ftrace", "linux.process_stats", "gpu.renderstages", "gpu.counters.made_up"],
    "events": ["sched/sched_switch", "power/cpu_frequency", "power/gpu_frequency", "kgsl/gpu_frequency"],
    "period": 2000000, "counters": [3, 5]}'
# The first 19 frames came before the trace began, and the trace's clock is another.
expect whole '[.complete, .start, [.tracks[] | [.key, .events // .average, .from]]]' '[true, 1000000000000, [
    ["trace.frames", 180, 191000000], ["trace.stages", 1, 1000000], ["trace.sched", 1, 0],
    ["cpu.frequency", 1800, 0], ["gpu.counter.3", 30, 0], ["gpu.counter.5", 50, 0],
    ["trace.passes", null, null], ["trace.calls", null, null], ["gpu.frequency", null, null]]]'
is_as_before "a system profile"

run 0 system -d "$device" --duration 0.3 --trace none --counters '*vertex*' --interval 5 --format json
cp out few.json
cp "$phone/asked.json" .
expect asked . '{"duration": 300, "sources": ["gpu.counters.made_up"], "period": 5000000, "counters": [8]}'
expect few '[.warnings, [.tracks[] | [.name, .description]]]' '[[], [["Vertex stalls", "About Vertex stalls."]]]'
run 1 system -d "$device" --counters all
says "only 2 of its shader counters"
run 1 system -d "$device" --interval 1
says "the nearest is 2 ms"
echo junk >"$phone/trace"
run 1 system -d "$device" --duration 0.1
says "damaged"
rm "$phone/trace" "$phone/asked.json"
is_as_before "a failure"

begin cut system
eventually test -s "$phone/asked.json"
stop_adbd
ends_with 1 "$host"
says "was lost"
start_adbd
background+=("$adbd_pid")
run 1 live -d "$device" --duration 0.1
check "perfetto is stopped at the next contact" eventually has_ended tracer
check "and so is the producer" eventually has_ended producer
is_as_before "a pulled cable"

set_property graphics.gpu.profiler.support ""
set_property ro.build.version.sdk 29
phone_state >before
run 0 system -d "$device" --duration 0.1 --format json
cp out plain.json
expect plain '[.tracks[] | select(.absent_because // "" | test("does not support")) | .key]' \
    '["trace.stages", "gpu.counter"]'
check "Android 10's service is started" grep -qx 'setprop persist.traced.enable 1' "$phone/commands"
is_as_before "that"
