# shellcheck shell=bash
# Frame profiles and validation on a made-up phone, through a real adbd.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/frames.sh
source "$SOURCE/tests/android/frames.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
needs_program gfxrecon-replay
start_display
make_profiling_phone
install_app com.example.faulty DEBUGGABLE \
    sh -c 'echo "Validation Error: [ VUID-made-up ] Object 0 | MessageID = 0x1 | Wrong."; exec vkcube'
install_app com.example.pictures DEBUGGABLE "$BUILD/tests/bin/passtime-testapp" pictures --headless
install_app com.example.views DEBUGGABLE sleep 60
cp "$BUILD/tests/bin/views.so" "$phone/apps/com.example.views"
install_app com.example.brief DEBUGGABLE vkcube --c 2
renderdoc=org.renderdoc.renderdoccmd.arm64
install_app $renderdoc "" true
install_app org.chromium.angle "" true
start_adbd "DISPLAY=$own_display"
background+=("$adbd_pid")
phone_state >before
is_as_before() {
    phone_state >after
    check "$1 leaves the phone as it was" diff before after
}

# Leaves out what only looks, and is repeated as often as time allows.
changes() {
    grep -vE "^(pidof|getprop|settings get|dumpsys|pm|log|app-process|perfetto --query)|stat -c| pwd$|ls -d" \
        "$phone/commands"
}

# With no GFXReconstruct, beside Android's own instance.
mv "$phone/apps/$replay_app" .
cp "$BUILD/tests/bin/views.so" "$phone/apps/com.example.pictures"
profile inside -d "$device" --frame 3 -- com.example.pictures
profile here --no-capture --frame 3 -- passtime-testapp pictures --headless
counts='[.stages[] | [.name, .counters.input_vertices.mean, .counters.samples_passed.mean]]'
expect inside "[.complete, .frame.source, .frame.process, .capture, $counts]" \
    "[true, \"app\", \"com.example.pictures\", null, $(jq "$counts" here.json)]"
expect inside 'warns("own counters: the GPU.s driver does not support")' true
run 1 counters inside.passtime --stage 0 --again
says "no counters that a phone's driver samples"
check "the views were drawn meanwhile" grep -q redrawn "$phone/output"
for image in "" "--stage Quads --draw 2" "--stage Quads --image overdraw"; do
    read -ra words <<<"$image"
    run 0 export inside.passtime --relaunch --force -o phone.png "${words[@]}"
    run 0 export here.passtime --relaunch --force -o here.png "${words[@]}"
    check "the picture of '$image' is as on Linux" cmp phone.png here.png
done
echo >>"$phone/apps/com.example.pictures/command"
run 1 explain inside.passtime --relaunch
says "is no longer the program that was profiled"
is_as_before "a profile inside the app"
mv "$replay_app" "$phone/apps"

cp "$BUILD/tests/bin/views.so" "$phone/apps/com.example.cube"
: >"$phone/commands"
profile cube -d "$device" --frame 3 -- com.example.cube
expect cube '[.complete, each("input_vertices"), .frame.total.mean > 0, .capture.frame, .device.machine]' \
    "[true, [36], true, 3, \"Made Up 7 (${device#adb:})\"]"
is_as_before "a profile with a capture"
order=$SOURCE/tests/android/frame-commands.txt
changes | awk '!seen[$0]++' >made
check "the commands come in order" diff "$order" <(head -n "$(wc -l <"$order")" made)
profile replayed -d "$device" --capture "$(capture_of cube)"
expect replayed '[.complete, .frame.source, each("input_vertices")]' '[true, "replay", [36]]'

run 1 validate -d "$device" --frame 2 -- com.example.faulty
says "the validation layer did not load" "among the native libraries"
touch "$phone"/apps/com.example.{faulty,cube,views}/libVkLayer_khronos_validation.so
run 1 validate -d "$device" --frame 2 --format json -- com.example.faulty
cp out faulty.json
expect faulty '[.complete, .frames >= 2, .messages[].id, .messages[].first]' \
    '[true, true, "VUID-made-up", "Wrong."]'
run 0 validate -d "$device" --frame 2 -- com.example.cube
check "a sound app has no errors" grep -q "^0 errors and 0 warnings in " out
run 1 validate -d "$device" --after 1 -- com.example.views
says "had not used Vulkan" "--gl angle" "Nothing was checked"

library=$(find /usr/lib -name librenderdoc.so -print -quit)
ln -s "$library" "$phone/apps/$renderdoc/libVkLayer_GLES_RenderDoc.so"
ln -s "$library" "$phone/apps/$renderdoc/librenderdoc.so"
ln -s "$BUILD/libVkLayer_passtime.so" "$phone/apps/$renderdoc/linux-layer.so"
ln -s "$BUILD/tests/bin/may-listen.so" "$phone/apps/$renderdoc"
run 0 export cube.passtime --to renderdoc -o cube.rdc
check "the export is RenderDoc's" test "$(head -c 4 cube.rdc)" = RDOC
is_as_before "an export"

cp "$(capture_of cube)" whole.gfxr
printf X | dd of="$(capture_of cube)" bs=1 seek=100 conv=notrunc status=none
run 1 explain cube.passtime
says "its hash has changed"
run 1 export cube.passtime -o other.rdc
says "its hash has changed"
cp whole.gfxr "$(capture_of cube)"

: >"$phone/commands"
start_sshd
background+=("$sshd_pid")
profile late -d "ssh:lab/$device" --after 0.3 --gl angle --process com.example.cube \
    -- com.example.cube/.Main --ez 'a b' "\$(reboot)"
expect late '[.complete, .app, .frame.source, .capture]' '[true, "com.example.cube", "app", null]'
expect late 'warns("only the replay app of SDK 1.4.350 or later can be triggered")' true
check "a trigger, ANGLE, a process and extras are passed on" diff - <(
    changes | grep -E "_trigger |angle|process_name|am start.*cube" | head -n 5) <<'END'
setprop debug.gfxrecon.capture_android_trigger false
setprop debug.gfxrecon.capture_process_name com.example.cube
settings put global angle_gl_driver_selection_pkgs com.example.cube
settings put global angle_gl_driver_selection_values angle
am start -S -n com.example.cube/.Main -a android.intent.action.MAIN -c android.intent.category.LAUNCHER --ez a b $(reboot)
END
is_as_before "a profile through a lab machine"

# refused WORDS ARGS...
refused() {
    run 1 frame -d "$device" "${@:2}"
    says "$1"
}
refused "it is not debuggable" -- com.example.store
refused "is not installed" -- com.example.none
refused "is not a package name" -- './game; reboot'
refused "the sample takes neither" --sample --gl zink
refused "--env does not work on Android" --env A=1 -- com.example.cube
refused "does not exist" -- com.example.cube/.Other
refused "ended after 2 frames, before frame 60" -- com.example.brief
refused "The screen must be on and unlocked" --no-capture --watchdog 1 -- com.example.views
# The layer gives nothing to a user other than the shell's.
printf '#!/bin/sh\necho 4242\n' >"$phone/bin/id"
chmod +x "$phone/bin/id"
refused "layer never reported" --no-capture -- com.example.cube
rm "$phone/bin/id"
cat >"$phone/before" <<'END'
#!/bin/sh
case $1 in "settings put"* | "settings delete"*) echo "lacks WRITE_SECURE_SETTINGS" >&2 && exit 1 ;; esac
END
chmod +x "$phone/before"
refused "USB debugging (Security settings)" -- com.example.cube
rm "$phone/before"
is_as_before "a failure"

for words in "Replay failed with error message: made up" "A failure has occurred during replay"; do
    install_app $replay_app DEBUGGABLE sh -c "echo $words; sleep 60"
    refused "the replay app failed ($words)" --loops 1 --capture "$(capture_of cube)"
done
install_app $replay_app DEBUGGABLE gfxrecon-replay --wsi headless

check "the sample makes no call past the layer" diff <(printf '%s\n' vkGet{Device,Instance}ProcAddr) \
    <(nm -u "$BUILD/tests/bin/android-sample" | grep -o 'vk[A-Z].*' | sort)
run 0 validate -d "$device" --format json
cp out whole.json
expect whole '[.usable, .model, .serial]' "[true, \"Made Up 7\", \"${device#adb:}\"]"
passed='[.checks[] | select(.state == "passed").id]'
expect whole "$passed | [\"android_version\", \"files\", \"settings\", \"log\", \"apps\",
    \"replayer\", \"layer\", \"capture\", \"replay\", \"timestamps\", \"statistics\",
    \"layer_in_app\", \"gfxreconstruct\", \"trigger\", \"renderdoc\", \"angle\"] - ." '[]'
is_as_before "validation"
touch "$phone"/ignores-trigger "$phone"/hides-angle
run 0 validate -d "$device" --format json
cp out deaf.json
expect deaf '[.checks[] | select(.id | test("capture|trigger|angle")) | .state, (.detail | test("^Android says"))]' \
    '["passed", false, "failed", false, "failed", true]'

mv "$phone/apps/$replay_app" .
refused "install it with \`adb install" --capture "$(capture_of cube)"
run 0 validate -d "$device"
rm "$work/kit/aarch64-linux-android/passtime-sample"
unset PASSTIME_NO_VALIDATE
set_property ro.build.fingerprint made/up/7:14
refused "./quickstart android" -- com.example.cube
set_property ro.build.version.sdk 28
run 1 validate -d "$device" --format json
cp out old.json
expect old '[.checks[] | select(.id | test("version|replay|capture")).state]' \
    '["skipped", "skipped", "failed", "failed"]'
