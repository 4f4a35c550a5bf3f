# What real apps do, in small ones with known answers: with GFXReconstruct, if it is here, and without.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
start_display
export DISPLAY=$own_display

# Each stage as its label, and its vertices, samples and invocations.
stages='[.stages[] | select(.kind != "transfer") |
    [.labels[0], (.counters | .input_vertices, .samples_passed, .compute_invocations | .mean)]]'
scene='["Scene", 6, 8192, 0]' sim='["Sim", 0, 0, 128]' final='["Final", 3, 4096, 0]'
tool='["Tool", 3, 1024, 0]'

answer_of() {
    case $1 in
    resize-*) echo "[$scene, $sim, [\"Final\", 3, 9216, 0]]" ;;
    windows-together) echo "[$scene, $sim, $final, $tool]" ;;
    windows-apart | popups) echo "[$tool, $scene, $sim, $final]" ;;
    label-*) echo "[[\"Shadows\", 3, 4096, 0], [\"Shadows\", 12, 16384, 0], $final]" ;;
    address-*) echo "[[\"Write\", 0, 0, 1], [\"Drawn\", 15, 20480, 0], $final]" ;;
    after-bind | inline-block) echo "[[\"Rows\", 3, 1024, 0], $final]" ;;
    upload-*) echo "[[\"Textured\", 3, 4096, 0], $final]" ;;
    accumulate*) echo "[[\"Add\", 3, 4096, 0], [\"Stir\", 0, 0, 128], $final]" ;;
    two-*) echo "[$scene, $sim, $final, [\"Other\", 0, 0, 64]]" ;;
    query-*) echo "[[\"Scene\", 6, null, 0], $sim, $final]" ;;
    *) echo "[$scene, $sim, $final]" ;;
    esac
}

# try NAME CASE
try() {
    profile "$1" -- passtime-cases "$2"
    expect "$1" "$stages" "$(answer_of "$2")"
    expect "$1" '[.complete, (.frame | .source, .drift, .picture.after_looping)]' \
        '[true, "app", false, "same"]'
    # Where submits and presents race, a later frame may be the first whose submits are whole.
    [[ $2 == thread-presents ]] || expect "$1" .frame.number 60
    check "$1: the picture is that of a run without passtime" same-picture "$1.passtime" "$2.bmp"
}

cases=()
for name in $(passtime-cases); do
    # From 25 on, lavapipe hangs by itself when a forked child exits.
    [[ $name != fork-exit || $(vulkaninfo --summary 2>/dev/null) == *"Mesa 22."* ]] || continue
    if timeout 60 passtime-cases "$name" 62 "$name.bmp" >/dev/null; then
        cases+=("$name")
    else
        fail "$name fails without passtime"
    fi
done

if has_gfxreconstruct; then
    for name in "${cases[@]}"; do
        try "$name-captured" "$name"
    done
    expect plain-captured '.capture.frame' 60
fi

hide_gfxreconstruct
for name in "${cases[@]}"; do
    try "$name" "$name"
    expect "$name" .capture null
done
expect plain '[doubts, .frame.process, .frame.segments]' '[[], "passtime-cases", 1]'
expect resize-before doubts '[]'
# What other threads wait for is kept from them, so they do not part the frame.
for name in "${cases[@]}"; do
    [[ $name != thread-awaits-* && $name != thread-polls-* ]] || expect "$name" .frame.segments 1
done

expect windows-apart 'warns("window")' true
profile tool --window 2 -- passtime-cases windows-apart
expect tool "[.frame.picture.width, $stages]" "[32, [$scene, $sim, $final, $tool]]"
run 1 frame --window 3 -- passtime-cases windows-apart
says "never opened window 3"

# A launcher's splash screen ends before the frame, and the game starts in the background.
profile launched -- sh -c 'vkcube --c 20; (exec passtime-cases plain) &'
expect launched "[.frame.process, warns(\"vkcube\"), $stages]" \
    "[\"passtime-cases\", true, $(answer_of plain)]"

# Live bars find the same labels, and outlast any number of windows.
for name in label-submits label-frames; do
    run 0 live --format json -o "$name-live.passtime" -- passtime-cases "$name"
    cp out "$name-live.json"
    expect "$name-live" '[.passes[].name] | sort' '["Final", "Shadows"]'
done
run 0 live --format json -o popups-live.passtime -- passtime-cases popups 300
cp out popups-live.json
expect popups-live '[.complete, .frames.count]' '[true, 300]'
