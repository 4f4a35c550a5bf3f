# Whenever a profile that traces is broken off, the phone's settings come back and its tracers end.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/frames.sh
source "$SOURCE/tests/android/frames.sh"
# shellcheck source=tests/android/counting.sh
source "$SOURCE/tests/android/counting.sh"
# shellcheck source=tests/android/recording.sh
source "$SOURCE/tests/android/recording.sh"
# shellcheck source=tests/android/faults.sh
source "$SOURCE/tests/android/faults.sh"
make_recording_phone
set_property graphics.gpu.profiler.vulkan_layer_apk com.example.driver
plug_in
phone_state >before
for program in tracer producer; do echo 0 >"$phone/$program"; done
is_as_before() { cmp -s before <(phone_state) && has_ended tracer && has_ended producer; }

# A step is a command that has not come before, so that polling does not count.
cat >"$phone/before" <<END
#!/bin/bash
[[ -e $work/step ]] && ! grep -qxF -- "\$1" $work/steps || exit 0
echo "\$1" >>$work/steps
[[ \$(wc -l <$work/steps) -ge \$(<$work/step) ]] || exit 0
$hold_command
END
chmod +x "$phone/before"

hold_at 1000
run 0 system -d "$device" --duration 0.3 $app
check "a whole profile leaves nothing" eventually is_as_before
tracing=$(grep -n '^perfetto --background' steps | cut -d: -f1)
# An hour's trace would outlive the test unless it is stopped.
interrupt_steps "$tracing" system -d "$device" --duration 3600 $app
for way in "${ways[@]}"; do
    interrupt "$way" "$tracing" system -d "$device" --duration 3600 $app
done
check "changes were left, for the next contact to find" test $recovered -gt 2

# A frame's loops are traced too, on an Adreno that must clear its counters again afterwards.
install_android_layer
install_counted com.example.held "$BUILD/tests/bin/passtime-testapp" pictures --headless
touch "$phone"/{busy,render-stages}
kgsl=$phone/sys/class/kgsl/kgsl-3d0/perfcounter
install -D /dev/stdin "$kgsl" <<<0
phone_state >before
is_as_before() { cmp -s before <(phone_state) && has_ended tracer && has_ended producer && grep -qx 0 "$kgsl"; }
frame=(frame -d "$device" --no-capture --frame 3 --loops 1 --counters hw_alu -o cut.passtime com.example.held)
# shellcheck disable=SC2016
sed -i '2i [[ $1 =~ ^(perfetto|gpu_counter_producer) ]] || exit 0' "$phone/before"
hold_at 1000
run 0 "${frame[@]}"
check "a whole frame profile leaves nothing" eventually is_as_before
check "it asks perfetto, starts the producer, and traces" test "$(wc -l <steps)" = 3
for step in 1 2 3; do
    for way in "${ways[@]}"; do
        interrupt "$way" "$step" "${frame[@]}"
    done
done
