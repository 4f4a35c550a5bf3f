# Each of the sample's hitches is named as the cause of its frame, and of no other.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

run 0 live --format json -o all.passtime --sample -- --size 160x120 --frames 59 \
    --compile 30=700 --upload 36=200 --load 42=64 --sleep 48=300 --stall 54=300
cp out all.json
expect all '.frames | [.longest == .worst[0].time, (.worst | length), .parts.compile > 0]' '[true,5,true]'
expect all '.frames.worst | map(keys - ["cause_kind", "usual"]) | unique' '[["cause","frame","parts","time"]]'

# A line for each frame. The first also has the driver's own compiles, in its passes.
run 0 report all.passtime --all
check "the file's contents list its functions" grep -qE '^ .* load_level$' out
tr -s '\n ' ' ' <out | sed -E 's/Frame ([0-9]+)\. /\n\1 /g; s/Costliest passes.*/\n/' | tail -n +2 >causes
check "--all lists every frame" test "$(wc -l <causes)" = 59
cat causes

# blames FRAMES TEXT: some of those frames have that cause, and no later one than the first has.
blames() {
    check "frame $1: $2" grep -qE "^($1) .*$2" causes
    check "no other frame: $2" test "$(grep -vE "^(1|2|$1) " causes | grep -cE "$2")" = 0
}
blames 30 '3 pipelines were created \(water, foam, spray\)'
blames '36|37' '200 MB were uploaded'
blames '42|43' 'the pass Scene .*times as long'
blames 48 'asleep for .* in load_level'
blames 54 'running for .* in keep_busy'

echo 'frames: {longest: 250 ms}' >tight.yaml
echo 'frames: {longest: 100 s}' >loose.yaml
run 3 report all.passtime --budget tight.yaml
says "longest is"
run 0 report all.passtime --budget loose.yaml

# A compile on another thread is blamed only on the frame that waits for it.
start_display
DISPLAY=$own_display run 0 live --format json -o loader.passtime -- sh -c 'exec passtime-loader >waited'
cp out loader.json
expect loader '[.frames.worst[] | select(.cause_kind == "compile").frame]' "[$(<waited)]"
expect loader ".frames.worst[] | select(.frame == $(<waited)).cause | test(\"until 1 pipeline was created in the background\")" true
expect loader '.frames | .parts.compile * .count < (.worst[] | select(.cause_kind == "compile").time) / 4' true
