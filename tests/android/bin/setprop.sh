# shellcheck shell=bash
((${#2} < 92)) || { echo "Failed to set property '$1' to '$2'" >&2 && exit 1; }
printf %s "$2" >"$PHONE/props/$1"
# The capture layer for Linux has no such trigger, so a second run of the app gives the frame.
if [[ $1 == debug.gfxrecon.capture_android_trigger && $2 == true &&
    -e $PHONE/running/$(setting gpu_debug_app) ]]; then
    GFXRECON_CAPTURE_FRAMES=4 setsid app-process "$(setting gpu_debug_app)" --c 6 \
        </dev/null >/dev/null 2>&1 &
fi
