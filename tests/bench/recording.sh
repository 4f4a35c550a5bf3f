# What the layer adds to recording 5,000 draws, in instructions, and whether its memory grows.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
needs_program valgrind
start_display
export DISPLAY=$own_display

# outlasted WANTED FRAMES COMMAND...: the app runs all its frames under the layer, and ends well
# before passtime has what it wants.
outlasted() {
    local wanted
    read -ra wanted <<<"$1"
    run 1 frame --no-capture --watchdog 600 "${wanted[@]}" -- "${@:3}"
    grep -qF "exited with code 0 after $2 " err || { cat err && exit 1; }
}

# count CASE FRAMES [WANTED]: sets `instructions`.
count() {
    local app=(valgrind -q --tool=callgrind "--callgrind-out-file=$work/counts"
        '--toggle-collect=record_many*' passtime-logging "$1" "$2")
    rm -f counts
    if [[ ${3:-} ]]; then outlasted "--frame $3" "$2" "${app[@]}"; else "${app[@]}" >/dev/null; fi
    instructions=$(sed -n 's/^summary: //p' counts)
}

for name in many-draws many-draws-once; do
    # Frames 13 to 18: a short run is taken from a long one.
    spent=()
    for frame in "" 1000 19; do
        count $name 12 "$frame"
        short=$instructions
        count $name 18 "$frame"
        spent+=($((instructions - short)))
    done
    awk -v name=$name -v plain="${spent[0]}" -v far="${spent[1]}" -v near="${spent[2]}" 'BEGIN {
        printf "%s: %.0f instructions a draw; the layer adds %.1f%% before it logs, and %.1f%% while it logs\n",
            name, plain / 6 / 5000, 100 * (far / plain - 1), 100 * (near / plain - 1) }'
    # With --submits, every frame is logged.
    for option in --frame --submits; do
        outlasted "$option 100000" 2000 sh -c "exec passtime-logging $name 2000 >peaks"
        read -r halfway last <peaks
        echo "$name, $option: peak memory after 1,000 frames $halfway kB, after 2,000 $last kB"
    done
done
