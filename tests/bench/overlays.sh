# What live mode in batch adds to a frame, beside Mesa's overlay layer, where that is installed.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
start_display
export DISPLAY=$own_display
zink=(MESA_LOADER_DRIVER_OVERRIDE=zink GALLIUM_DRIVER=zink LIBGL_ALWAYS_SOFTWARE=1)

ways=(plain live)
[[ ! -e /usr/share/vulkan/explicit_layer.d/VkLayer_MESA_overlay.json ]] || ways+=(overlay)

# under WAY COMMAND...
under() {
    case $1 in
    plain) "${@:2}" ;;
    live) passtime live --batch -- "${@:2}" ;;
    overlay) VK_INSTANCE_LAYERS=VK_LAYER_MESA_overlay VK_LAYER_MESA_OVERLAY_CONFIG=gpu_timing "${@:2}" ;;
    esac >/dev/null 2>&1 </dev/null
}

# app_command APP FRAMES sets `command`.
app_command() {
    if [[ $1 == vkcube ]]; then
        command=(vkcube --present_mode 0 --c "$2")
    else
        command=(glmark2 -b "shadow:nframes=$2:duration=600")
    fi
}

# microseconds WAY APP FRAMES: the app's own time, without passtime's start and end.
microseconds() {
    app_command "$2" "$3"
    # shellcheck disable=SC2016 # for the inner shell
    under "$1" env "${zink[@]}" bash -c 'start=${EPOCHREALTIME/./}; "$@"
        echo $((${EPOCHREALTIME/./} - start)) >took' bash "${command[@]}"
    cat took
}

# A short run is taken from a long one, which leaves the frames alone. The ways take turns.
for app in vkcube:300 glmark2:60; do
    for round in $(seq "${ROUNDS:-12}"); do
        for turn in "${!ways[@]}"; do
            way=${ways[(turn + round) % ${#ways[@]}]}
            echo "$round $way $(microseconds "$way" "${app%:*}" $((${app#*:} + 3)))" \
                "$(microseconds "$way" "${app%:*}" 3)"
        done
    done | awk -v app="${app%:*}" '
        { long[$2, $1] = $3; short[$2] += $4; rounds = $1 }
        END {
            for (way in short) {
                if (way == "plain") continue
                sum = squares = 0
                for (i = 1; i <= rounds; i++) {
                    ratio = (long[way, i] - short[way] / rounds) / (long["plain", i] - short["plain"] / rounds)
                    sum += ratio; squares += ratio * ratio
                }
                mean = sum / rounds
                margin = (1.96 + 3 / (rounds - 1)) * sqrt((squares - sum * mean) / (rounds - 1) / rounds)
                printf "%s: frame time with %s / without: %.3f +- %.3f%s\n", app, way, mean, margin,
                    (way != "live" ? "" : mean + margin <= 1.03 ? "; target 1.03: met" : \
                    mean - margin > 1.03 ? "; target 1.03: MISSED" : "; target 1.03: inconclusive")
            }
        }'
done

# The agent is the parent of the app, whose shell reads its CPU time on both sides of the run.
# shellcheck disable=SC2016
under live bash -c 'used() { echo "$(cut -d " " -f 1 "/proc/$PPID/schedstat") ${EPOCHREALTIME/./}"; }
    before=$(used); vkcube --present_mode 0 --c 2000; echo "$before $(used)" >agent'
awk '{ printf "vkcube: the agent takes %.2f%% of a core; target 2%%\n", ($3 - $1) / ($4 - $2) / 10 }' agent

# Wall time is noisy; this figure repeats.
command -v valgrind >/dev/null || exit 0
instructions() {
    app_command "$2" "$3"
    under "$1" env "${zink[@]}" valgrind -q --tool=callgrind --callgrind-out-file=counts "${command[@]}"
    sed -n 's/^summary: //p' counts
}
for app in vkcube:40 glmark2:10; do
    instructions plain "${app%:*}" 4 >/dev/null # fills the shader cache for valgrind's CPU
    for way in plain live; do
        echo $(($(instructions "$way" "${app%:*}" $((${app#*:} + 4))) - $(instructions "$way" "${app%:*}" 4)))
    done | awk -v app="${app%:*}" 'NR == 1 { plain = $1 }
        END { printf "%s: instructions in a frame with live / without: %.3f\n", app, $1 / plain }'
done
