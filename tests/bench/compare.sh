# The part of `make accuracy` that tries `passtime diff`: whether its gate decides, and whether it
# finds small changes. APPS, CASES and TRIALS choose what runs, and KEEP names a folder for the reports.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# On a busy machine, TIME_LIMIT gives the search for a small change more than the usual 60 s.
patience=(${TIME_LIMIT:+--time-limit "$TIME_LIMIT"})

# shellcheck disable=SC2016 # for jq
helpers='def moved: .verdict == "faster" or .verdict == "slower";
    def share(test): "\(map(select(test)) | length) of \(length)";
    def changed: .stages[] | select(.b_id == (env.STAGE | tonumber));
    def median: sort | .[length / 2 | floor];
    def percent(figure): map(figure) | median * 1000 | round / 10;
    def times: "\(map(.seconds) | median) s, at most \(map(.seconds) | max) s, and \(map(.pairs) | median) pairs";
    def found: "\(share([.stages[] | select(moved) | [.b_id, .verdict]] ==
        [[(env.STAGE | tonumber), "slower"]])) (target: 90%), read as \(percent(changed.change.mean))% ± \(
        percent(changed.change | (.high - .low) / 2)); \(times)";'

# trials NAME ARGS...: so many comparisons, each with its exit code and time, in NAME.json.
trials() {
    local trial began status
    rm -f "$1.json"
    for ((trial = 0; trial < ${TRIALS:-40}; trial++)); do
        began=$SECONDS status=0
        passtime diff --format json "${@:2}" >out 2>err || status=$?
        [[ -s out ]] || { fail "$1: $(cat err)" && return; }
        jq -c ". + {status: $status, seconds: $((SECONDS - began))}" out >>"$1.json"
        [[ ! ${KEEP:-} ]] || cp "$1.json" "$KEEP/$app-$1.json"
    done
}

same() {
    trials same "${options[@]}" --run "$plain" --run "$plain" --fail-above 5%
    jq -rs "$helpers"'"  the same command, --fail-above 5%: exit 0 in \(share(.status == 0 and .seconds <= 60)
        ) (target: 90% within 60 s), exit 3 in \(share(.status == 3)) (target: 5%), any verdict of faster or slower in \(
        share(any(.frame.total, .frame.active, .stages[]; moved))); \(times)"' same.json
}

slower_pass() {
    trials pass "${options[@]}" --run "$lighter" --run "$heavier" "${patience[@]}"
    STAGE=$heavier_stage jq -rs "$helpers"'"  5% more work in one pass, found there alone: " + found' pass.json
}

# burden STEPS: the shader, with so many more steps of arithmetic that do not show in the picture.
burden() {
    sed 's/^void main()/void old_main()/' old.frag
    echo 'void main() { old_main(); float sum = gl_FragCoord.x;'
    printf 'sum = fract(sum * 1.7);%.0s\n' $(seq "$1")
    echo "$colour.x += sum * 1e-30; }"
}

# A first measurement finds the number of steps that costs 2%, unless STEPS gives it.
slower_shader() {
    local words id colour steps=${STEPS:-8}
    read -ra words <<<"$plain"
    profile held --no-capture "${options[@]}" -- "${words[@]}"
    export STAGE=$shader_stage
    id=$(passtime shaders held.passtime --stage "$STAGE" --format json |
        jq -r 'first(.stages[].pipelines[].shaders[] | select(.stage == "fragment")).id')
    passtime shaders held.passtime --relaunch --stage "$STAGE" -o spirv >/dev/null 2>&1
    spirv-cross --vulkan-semantics "spirv/$id".*.spv >old.frag
    colour=$(sed -n 's/.* out .*vec4 \(.*\);/\1/p' old.frag | sed -n 1p)
    if [[ ! ${STEPS:-} ]]; then
        burden "$steps" >new.frag
        TRIALS=1 trials cost held.passtime --relaunch --replace-shader "$id=new.frag" --pairs 24
        jq -e '.frame.total.verdict != "unsound"' cost.json >/dev/null ||
            { fail "the machine is too busy to find the cost of a shader" && return; }
        steps=$(jq "$helpers"'[changed.change.mean, 0.005] | max | [$steps * 0.02 / . | round, 1] | max' \
            --argjson steps "$steps" cost.json)
    fi
    burden "$steps" >new.frag
    trials shader held.passtime --relaunch --replace-shader "$id=new.frag" "${patience[@]}"
    jq -rs "$helpers"'"  a shader that costs its pass 2% more, found there alone: " + found' shader.json
}

for app in ${APPS:-sample glmark2}; do
    if [[ $app == sample ]]; then
        options=(--frame "${FRAME:-5}") plain='passtime-sample --headless' heavier_stage=3 shader_stage=3
        lighter="$plain --size 320x180 --scale scene=4 --scale post=20" heavier=${lighter/post=20/post=21}
    else
        options=(--frame "${FRAME:-5}" --gl zink) plain='glmark2 -b shadow' heavier_stage=0 shader_stage=2
        lighter='glmark2 -s 400x300 -b loop:fragment-steps=100' heavier=${lighter/=100/=105}
    fi
    echo "$app:"
    for case in ${CASES:-same slower_pass slower_shader}; do
        "$case"
    done
done
