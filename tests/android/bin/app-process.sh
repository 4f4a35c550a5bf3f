# shellcheck shell=bash
# app-process PACKAGE ARGS...: runs the app's command with the layers that Android's loader would
# put into it, and with its output in the log.
package=$1 home=$PHONE/data/app-data/$1 preload=$(compgen -G "$PHONE/apps/$1/views.so")
rm -rf "$PHONE/loader"
mkdir -p "$PHONE/loader"

# manifest LAYER LIBRARY MORE
manifest() {
    printf '{"file_format_version": "1.1.2", "layer": {"name": "%s", "type": "GLOBAL",
        "library_path": "%s", "api_version": "1.3.0", "implementation_version": "1",
        "description": "made up", "disable_environment": {"NEVER": "1"}, %s}}' "$@" \
        >"$PHONE/loader/$1/layer.json"
}

is_offered_by() { [[ :$(setting gpu_debug_layer_app): == *:$1:* && -d $PHONE/apps/$1 ]]; }

load() {
    local option system=/usr/share/vulkan/explicit_layer.d
    mkdir "$PHONE/loader/$1"
    case $1 in
    VK_LAYER_PASSTIME_*)
        [[ -e $home/libVkLayer_passtime.so ]] || return
        manifest "$1" "$home/libVkLayer_passtime.so" "\"functions\": {
            \"vkGetInstanceProcAddr\": \"$1GetInstanceProcAddr\",
            \"vkGetDeviceProcAddr\": \"$1GetDeviceProcAddr\"},
            \"instance_extensions\": [{\"name\": \"VK_EXT_headless_surface\", \"spec_version\": \"1\"}]"
        ;;
    VK_LAYER_LUNARG_gfxreconstruct)
        is_offered_by com.lunarg.gfxreconstruct.replay || return
        cp $system/*gfxreconstruct*.json "$PHONE/loader/$1"
        export GFXRECON_LOG_LEVEL=warning
        for option in capture_{file,file_timestamp,frames} memory_tracking_mode; do
            export "GFXRECON_${option^^}=$(property "debug.gfxrecon.$option")"
        done
        [[ -e $PHONE/ignores-trigger || $GFXRECON_CAPTURE_FRAMES ]] ||
            case $(property debug.gfxrecon.capture_android_trigger) in
            true) GFXRECON_CAPTURE_FILE=${GFXRECON_CAPTURE_FILE%.gfxr}_trim_trigger.gfxr ;;
            false) GFXRECON_CAPTURE_FRAMES=999999999 ;;
            esac
        ;;
    VK_LAYER_KHRONOS_validation)
        [[ -e $PHONE/apps/$package/libVkLayer_khronos_validation.so ]] || return
        cp $system/*khronos_validation.json "$PHONE/loader/$1"
        ;;
    VK_LAYER_RENDERDOC_Capture)
        local folder=$PHONE/apps/org.renderdoc.renderdoccmd.arm64
        is_offered_by "${folder##*/}" || return
        # RenderDoc for Linux, loaded by way of the layer for Linux.
        manifest "$1" "$folder/linux-layer.so" \
            '"functions": {"vkNegotiateLoaderLayerInterfaceVersion": "pt_negotiate_for_renderdoc"}'
        export PASSTIME_RENDERDOC=$folder LD_LIBRARY_PATH=$folder RENDERDOC_TEMP=$PHONE/loader
        preload=$folder/may-listen.so
        ;;
    *) return 1 ;;
    esac
    # Some loaders take the order from the names and some from the path. Only an implicit layer
    # adds to the list of extensions, and it comes first.
    if [[ $1 == VK_LAYER_PASSTIME_profiler && ! ${VK_LAYER_PATH:-} ]]; then
        mkdir "$PHONE/loader/vulkan"
        mv "$PHONE/loader/$1" "$PHONE/loader/vulkan/implicit_layer.d"
        export XDG_DATA_DIRS=$PHONE/loader:/usr/share
    else
        export VK_INSTANCE_LAYERS+=${VK_LAYER_PATH:+:}$1
        export VK_LAYER_PATH+=${VK_LAYER_PATH:+:}$PHONE/loader/$1
    fi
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
        "Replay failed"* | "A failure has"*) log_line I gfxrecon "$line" ;;
        *"Validation Error"*) log_line E VALIDATION "$line" ;;
        esac
    done
}

eval "set -- $(<"$PHONE/apps/$package/command") \"\${@:2}\""
# A process is named after its package, and may have views. Its output also goes to $PHONE/output.
# shellcheck disable=SC2016
XDG_RUNTIME_DIR=$PHONE/loader exec stdbuf -oL bash -c \
    'LD_PRELOAD+=" $1" exec -a "$0" "${@:2}"' "$package" "$preload" "$@" \
    > >(tee "$PHONE/output" | to_log) 2>&1
