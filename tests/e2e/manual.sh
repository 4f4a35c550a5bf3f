# Runs each passtime command of the manual that needs no phone, and follows each of its links.
# `validate --full` takes long, and checks.sh runs it.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
pages=("$SOURCE"/{README,CHANGELOG}.md "$SOURCE"/docs/*.md)

anchors_of() { sed -nE 's/^#+ //p' "$1" | tr -cd '[:alnum:] \n-' | tr '[:upper:] ' '[:lower:]-'; }
broken=""
for page in "${pages[@]}"; do
    while IFS='#' read -r file anchor; do
        target=$page
        [[ -z $file ]] || target=${page%/*}/$file
        [[ -e $target && (-z $anchor || $(anchors_of "$target" | grep -cxF "$anchor") != 0) ]] ||
            broken+=" ${page##*/}:$file#$anchor"
    done < <(grep -oE '\]\([^):]+\)' "$page" | tr -d ']()')
done
check "every link leads somewhere$broken" test -z "$broken"

# Other tests run the same code under the sanitizers.
[[ -z ${PASSTIME_SANITIZER:-} ]] || exit 0
needs_program gfxrecon-replay
start_sshd
background+=("$sshd_pid")
sed -i "1i cd $lab" "$work/ssh/login"
export HOME=$work

# The files that the examples name. A YAML example names its own in its first line.
mkdir -p files/{assets,build,build-main} short
cd files
awk '/^```/ { file = ""; starts = $0 == "```yaml"; next } starts { file = $2; starts = 0 } file { print >file }' "${pages[@]}"
script() { printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }
game="exec $BUILD/passtime-sample --headless --size 64x36 --stall 1=4 --frames 550"
for copy in game build/game build-main/game "$lab/game"; do script "$copy" "$game"; done
script simulation "exec passtime-testapp compute-only --headless"
script launcher.sh "vkcube &"
script ../short/vkcube "exec $(command -v vkcube) --width 64 --height 64 --c 300"
script ../short/supertuxkart "$game"
script ../short/glmark2 "exec $(command -v glmark2) --size 64x64 \"\$@\""
ln -s "$(command -v glmark2)" "$lab/bin"
PATH=$work/short:$PATH
ln -s "$BUILD/passtime" build
run 0 frame --loops 10 -o game.passtime -- ./game
run 0 export game.passtime --to gfxr
run 0 live --duration 1 -o live.passtime -- ./game
cp game.passtime old.passtime
cp game.passtime new.passtime
(mkdir ../android && cd ../android && python3 -B "$SOURCE/tests/android/saved_files.py")
cp ../android/awkward.txt dump.txt
cp ../android/trace.pftrace .
echo '#version 450
layout(location = 0) out vec4 colour; void main() { colour = vec4(0, 0, 1, 1); }' >water.frag
water=$(passtime shaders game.passtime --stage post --format json |
    jq -r '.stages[0].pipelines[0].shaders[] | select(.stage == "fragment").id')
cd ..

mux() { tmux -u -S "$work/socket" -f /dev/null "$@"; }
is_drawn() { mux capture-pane -p | grep -qE '(\?|F1) help'; }
has_ended() { ! mux has-session 2>/dev/null; }
opens_a_screen() {
    mux new-session -d -x 120 -y 40 "$1"
    eventually is_drawn && mux send-keys C-c && eventually has_ended
}

# A limit may be broken or undecided here. With --manual, Enter takes a frame or begins a recording.
succeeds() {
    local status=0
    bash -o pipefail -c "$1" >out 2>err <<<"" || status=$?
    ((status == 0)) || [[ $1 =~ --budget|--fail-above && $status == [34] ]] || ! cat err
}

# The commands of one example share a folder.
while read -r line; do
    if [[ $line == '```sh' ]]; then
        cd "$work" && rm -rf example && cp -a files example && cd example
    elif [[ $line == passtime || $line == 'passtime view '* || $line == *--choose* ]]; then
        check "$line" opens_a_screen "$line"
    else
        [[ ! $line =~ --(run|remeasure|replace-shader) ]] || line=${line/ diff / diff --time-limit 1 }
        check "$line" succeeds "${line/3fa2/$water}"
    fi
done < <(awk '/^```/ { inside = $0 == "```sh"; head = $0 }
    inside && /^(build\/)?passtime/ && !/adb:|--full/ && !seen[$0]++ { if (head) print head; head = ""; print }' "${pages[@]}")
check "$checks commands were found" test "$checks" -gt 50
