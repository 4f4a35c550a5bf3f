# Statistics and assembly from the real RADV and NVK compilers.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/drm_shim.sh
source "$SOURCE/tests/support/drm_shim.sh"

mux() { tmux -u -S "$work/socket" -f /dev/null "$@"; }
shows() { grep -qE -- "$1" <<<"$(mux capture-pane -p 2>&1)"; }
has_ended() { ! mux has-session 2>/dev/null; }
cp "$SOURCE/tests/cases/shaders/flat.frag" .

# on_driver NAME REGISTERS INSTRUCTION SIZE: the last three as the driver names them.
on_driver() {
    local name=$1 registers=$2 instruction=$3 size=$4 before after env
    mapfile -t env < <(shim_variables "$name" | sed 's/^/--env=/')
    local shaders='.stages[].pipelines[].shaders[]'
    profile "$name" --frame 3 --no-capture "${env[@]}" --sample -- --size 64x36
    run 0 shaders --relaunch "$name.passtime" --statistics --assembly --format json
    cp out "$name-details.json"
    expect "$name-details" "[$shaders.stage] | unique" '["compute", "fragment", "vertex"]'
    expect "$name-details" "[$shaders.absent_because] | unique" '[null]'
    expect "$name-details" "[$shaders | .statistics[] | select(.name == \"$registers\") |
        .value > 0 and .description != null] | [length > 5, all]" '[true, true]'
    expect "$name-details" "[$shaders | .assembly[-1].text | test(\"$instruction\")] | all" true
    run 0 shaders --relaunch "$name.passtime" --statistics --assembly --stage bloom
    check "$name: the text has its statistics" grep -qE "^$registers +[0-9]+  [A-Z]" out
    check "$name: and its assembly" grep -qE "$instruction" out

    # A pipeline that is linked from libraries, which the app has destroyed.
    profile "$name-linked" --frame 3 --no-capture "${env[@]}" -- passtime-testapp linked --headless
    run 0 shaders --relaunch "$name-linked.passtime" --stage pixels --statistics --assembly --format json
    cp out "$name-linked.json"
    expect "$name-linked" "[$shaders | [.stage, any(.statistics[]; .name == \"$registers\"),
        (.assembly[-1].text | test(\"$instruction\"))]]" '[["vertex", true, true], ["fragment", true, true]]'

    # In the view, an edit that leaves a constant colour makes the code smaller.
    mux new-session -d -x 160 -y 45 "EDITOR='cp flat.frag' passtime frame --frame 3 --loops 2 --no-capture \
        $(printf '%q ' "${env[@]}") -o $name-view.passtime -- passtime-testapp bound --headless"
    check "$name: the view has its stage" eventually shows Pixels
    mux send-keys Tab / Pixels Enter C Enter
    check "$name: and the statistics beside the source" eventually shows "│ $registers +[0-9]+"
    mux send-keys e
    check "$name: an edit changes them" eventually shows "$size [0-9]+ → [0-9]+"
    read -r _ before _ after < <(mux capture-pane -p | grep -oE "${size##* } [0-9]+ → [0-9]+")
    check "$name: from $before to $after" test "$after" -lt "$before"
    mux send-keys C-c
    eventually has_ended
}

on_driver radeon VGPRs s_endpgm 'Code size'
on_driver nouveau 'Number of GPRs' exit 'Code Size'
