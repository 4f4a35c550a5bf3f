# shellcheck shell=bash
# app-process PACKAGE ARGS...: runs the app's command with the layers that Android's loader would
# put into it, and with its output in the log.
package=$1 home=$PHONE/data/app-data/$1 manifests=$PHONE/loader/vulkan/implicit_layer.d
rm -rf "$PHONE/loader"
mkdir -p "$manifests"

# manifest FILE LAYER LIBRARY MORE
manifest() {
    printf '{"file_format_version": "1.1.2", "layer": {"name": "%s", "type": "GLOBAL",
        "library_path": "%s", "api_version": "1.3.0", "implementation_version": "1",
        "description": "made up", %s}}' "${@:2}" >"$1"
}

is_offered_by() { [[ :$(setting gpu_debug_layer_app): == *:$1:* && -d $PHONE/apps/$1 ]]; }

load() {
    local option
    case $1 in
    VK_LAYER_PASSTIME_profiler)
        [[ -e $home/libVkLayer_passtime.so ]] || return
        manifest "$manifests/ours.json" "$1" "$home/libVkLayer_passtime.so" \
            '"disable_environment": {"NEVER": "1"},
            "instance_extensions": [{"name": "VK_EXT_headless_surface", "spec_version": "1"}]'
        export XDG_DATA_DIRS=$PHONE/loader:/usr/share
        ;;
    VK_LAYER_LUNARG_gfxreconstruct)
        is_offered_by com.lunarg.gfxreconstruct.replay || return
        export VK_INSTANCE_LAYERS=$1 GFXRECON_LOG_LEVEL=warning
        for option in file file_timestamp frames; do
            local name=GFXRECON_CAPTURE_${option^^}
            export "$name=${!name:-$(property "debug.gfxrecon.capture_$option")}"
        done
        [[ -e $PHONE/ignores-trigger || $GFXRECON_CAPTURE_FRAMES ]] ||
            case $(property debug.gfxrecon.capture_android_trigger) in
            true) GFXRECON_CAPTURE_FILE=${GFXRECON_CAPTURE_FILE%.gfxr}_trim_trigger.gfxr ;;
            false) GFXRECON_CAPTURE_FRAMES=999999999 ;;
            esac
        ;;
    VK_LAYER_KHRONOS_validation)
        [[ -e $PHONE/apps/$package/libVkLayer_khronos_validation.so ]] || return
        export VK_INSTANCE_LAYERS=$1
        ;;
    VK_LAYER_RENDERDOC_Capture)
        # RenderDoc for Linux, loaded by way of the layer for Linux.
        local folder=$PHONE/apps/org.renderdoc.renderdoccmd.arm64
        is_offered_by "${folder##*/}" || return
        manifest "$PHONE/loader/renderdoc.json" "$1" "$folder/linux-layer.so" \
            '"functions": {"vkNegotiateLoaderLayerInterfaceVersion": "pt_negotiate_for_renderdoc"}'
        export VK_INSTANCE_LAYERS=$1 VK_LAYER_PATH=$PHONE/loader PASSTIME_RENDERDOC=$folder
        export LD_LIBRARY_PATH=$folder RENDERDOC_TEMP=$PHONE/loader
        ;;
    *) return 1 ;;
    esac
    log_line I vulkan "Loaded layer $1"
}

if [[ $(setting enable_gpu_debug_layers) == 1 && $(setting gpu_debug_app) == "$package" ]] &&
    is_debuggable "$package"; then
    for layer in $(setting gpu_debug_layers | tr : ' '); do
        load "$layer"
    done
fi

if [[ $(setting angle_gl_driver_selection_pkgs) == "$package" && ! -e $PHONE/ignores-angle ]]; then
    log_line V GraphicsEnvironment \
        "ANGLE Developer option for '$package' set to: '$(setting angle_gl_driver_selection_values)'"
    [[ ! -e $PHONE/hides-angle ]] ||
        log_line W GraphicsEnvironment "ANGLE debug package '$(setting angle_debug_package)' not installed"
fi

to_log() {
    local line
    while IFS= read -r line; do
        case $line in
        *"] WARNING - "*) log_line W gfxrecon "${line#* - }" ;;
        *"] ERROR - "* | *"] FATAL - "*) log_line E gfxrecon "${line#* - }" ;;
        "Replay failed"*) log_line I gfxrecon "$line" ;;
        *"Validation Error"*) log_line E VALIDATION "$line" ;;
        esac
    done
}

eval "set -- $(<"$PHONE/apps/$package/command") \"\${@:2}\""
XDG_RUNTIME_DIR=$PHONE/loader exec stdbuf -oL "$@" > >(to_log) 2>&1
