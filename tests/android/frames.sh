# shellcheck shell=bash disable=SC2154,SC2034
# A made-up phone that can make frame profiles, with GFXReconstruct for Linux and lavapipe behind its
# commands. Needs adbd.sh and a display.
replay_app=com.lunarg.gfxreconstruct.replay

# The programs are copied, so that the kit beside them is none that a real phone could be sent.
install_android_layer() {
    mkdir -p "$work/kit/aarch64-linux-android"
    cp "$BUILD"/{passtime,passtime-adb,passtime-agent,libVkLayer_passtime.so} "$work/kit"
    cp "$BUILD/tests/bin/android-layer.so" "$work/kit/aarch64-linux-android/libVkLayer_passtime.so"
    cp "$BUILD/tests/bin/android-sample" "$work/kit/aarch64-linux-android/passtime-sample"
    PATH=$work/kit:$PATH
    hash -r
}

make_profiling_phone() {
    make_phone
    install_android_layer
    install_app com.example.cube DEBUGGABLE vkcube --width 64 --height 64
    install_app com.example.store "" sleep 60
    install_app $replay_app DEBUGGABLE gfxrecon-replay --wsi headless
    # What another tool has left, which must be there afterwards too.
    printf %s "it's \$(reboot) *" >"$phone/settings/gpu_debug_app"
    set_property debug.gfxrecon.capture_frames 7-9
}
