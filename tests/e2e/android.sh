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
    sh -c 'echo "Validation Error: [ VUID-made-up ] Object 0 | MessageID = 0x1 | Wrong."; sleep 60'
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
    grep -vE "^(pidof|getprop|settings get|dumpsys|pm|log|app-process)|(stat|tail) -c" \
        "$phone/commands"
}

profile cube -d "$device" --frame 3 -- com.example.cube
expect cube '[.complete, each("input_vertices"), .frame.total.mean > 0, .app, .device.machine]' \
    "[true, [36], true, \"com.example.cube\", \"Made Up 7 (${device#adb:})\"]"
run 0 export cube.passtime --to png -o cube.png
is_as_before "a profile"
# Each replay repeats the same two commands, and a fetch is repeated if it came too early.
# Only after a long pause between two tasks would more follow.
changes | awk '!/cat >setup|am start|cat passtime/ || !seen[$0]++' >made
order=$SOURCE/tests/android/frame-commands.txt
check "the commands come in order" diff "$order" <(head -n "$(wc -l <"$order")" made)

run 1 validate -d "$device" -- com.example.faulty --es args x
says "the validation layer did not load" "among the native libraries"
touch "$phone"/apps/com.example.{faulty,cube}/libVkLayer_khronos_validation.so
run 1 validate -d "$device" --after 2 --format json -- com.example.faulty
cp out faulty.json
expect faulty '[.complete, .frames, .messages[].id, .messages[].first]' \
    '[true, null, "VUID-made-up", "Wrong."]'
run 0 validate -d "$device" --after 1 -- com.example.cube
check "a sound app has no errors" grep -q "^0 errors and 0 warnings in [1-9] s" out

library=$(find /usr/lib -name librenderdoc.so -print -quit)
ln -s "$library" "$phone/apps/$renderdoc/librenderdoc.so"
ln -s "$library" "$phone/apps/$renderdoc/libVkLayer_GLES_RenderDoc.so"
ln -s "$BUILD/libVkLayer_passtime.so" "$phone/apps/$renderdoc/linux-layer.so"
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
expect late '[.complete, .capture.frame]' '[true, 4]'
check "a trigger, ANGLE, a process and extras are passed on" diff - <(
    changes | grep -E "trigger |angle|process_name|am start.*cube" | head -n 8) <<'END'
setprop debug.gfxrecon.capture_android_trigger false
setprop debug.gfxrecon.capture_process_name com.example.cube
settings put global angle_gl_driver_selection_pkgs com.example.cube
settings put global angle_gl_driver_selection_values angle
am start -S -n com.example.cube/.Main -a android.intent.action.MAIN -c android.intent.category.LAUNCHER --ez a b $(reboot)
setprop debug.gfxrecon.capture_android_trigger true
setprop debug.gfxrecon.capture_android_trigger false
settings delete global angle_gl_driver_selection_values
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
refused "the sample is not an Android app" --sample
refused "--env does not work on Android" --env A=1 -- com.example.cube
refused "does not exist" -- com.example.cube/.Other
refused "ended before a frame was captured" -- com.example.brief
cat >"$phone/before" <<'END'
#!/bin/sh
case $1 in "settings put"* | "settings delete"*) echo "lacks WRITE_SECURE_SETTINGS" >&2 && exit 1 ;; esac
END
chmod +x "$phone/before"
refused "USB debugging (Security settings)" -- com.example.cube
rm "$phone/before"
is_as_before "a failure"

install_app $replay_app DEBUGGABLE \
    sh -c 'echo "Replay failed with error message: made up"; exec gfxrecon-replay --wsi headless "$@"' sh
refused "the replay app failed (Replay failed with error message: made up)" \
    --loops 1 --capture "$(capture_of cube)"
install_app $replay_app DEBUGGABLE gfxrecon-replay --wsi headless

run 0 validate -d "$device" --format json
cp out whole.json
expect whole '[.usable, .model, .serial]' "[true, \"Made Up 7\", \"${device#adb:}\"]"
passed='[.checks[] | select(.state == "passed").id]'
expect whole "$passed | [\"android_version\", \"files\", \"settings\", \"log\", \"apps\",
    \"replayer\", \"layer\", \"capture\", \"replay\", \"trigger\", \"renderdoc\", \"angle\"] - ." '[]'
is_as_before "validation"
touch "$phone"/ignores-{trigger,angle}
run 0 validate -d "$device" --format json
cp out deaf.json
expect deaf '[.checks[] | select(.id | test("capture|trigger|angle")).state]' \
    '["passed", "failed", "failed"]'
mv "$phone"/{ignores,hides}-angle
run 0 validate -d "$device"
check "an ANGLE that apps cannot see is told" grep -q "Android says: ANGLE debug package" out

mv "$phone/apps/$replay_app" .
unset PASSTIME_NO_VALIDATE
refused "install it with \`adb install" -- com.example.cube
set_property ro.build.version.sdk 28
run 1 validate -d "$device" --format json
cp out old.json
expect old '[.checks[] | select(.id | test("version|replay|capture")).state]' \
    '["failed", "failed", "skipped", "skipped"]'
