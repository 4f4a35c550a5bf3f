# Pictures of stages and of draws, overdraw maps, and passes that loop alone. The comments in
# tests/app/cases/pictures.c give the known values.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# is WHAT WANTED COMMAND...: it prints that.
is() {
    local got
    got=$("${@:3}" | xargs) || true
    if [[ $got == "$2" ]]; then pass "$1"; else fail "$1 is '$got', not '$2'"; fi
}

# picture PROFILE 'OPTIONS' 'PLACE...' 'SIZE COLOUR...'
picture() {
    local options places
    read -ra options <<<"$2"
    read -ra places <<<"$3"
    run 0 export "$1.passtime" --relaunch --force -o got.png "${options[@]}"
    is "$1 $2" "$4" picture-probe got.png "${places[@]}"
}

tells() { check "it says $1" grep -qF -- "$1" out; }
bands() { awk '/ pixels$/ { print $3 }' out; }

# overdraw PROFILE STAGE 'PIXELS...': how many are drawn 0, 1, 2... times.
overdraw() {
    run 0 export "$1.passtime" --relaunch --force -o got.png --image overdraw --stage "$2" "${@:4}"
    is "the overdraw of $2 in $1" "$3" bands
    check "it is called exact" test -z "$(grep 'not exact' out)"
}

test_case pictures --no-capture
expect pictures '[.complete, .frame.drift]' '[true, false]'

# ---- Images ----

# Outside the quads; in the first alone; in the second and first; in all three.
corners='0,0 40,40 100,40 100,100'
picture pictures '--stage Quads' "$corners" '256x256 000000 ff0000 00ff00 0000ff'
picture pictures '--stage Quads --image depth' "$corners" '256x256 ffffff aaaaaa 555555 000000'
tells 'Range 0.25 to 1'
picture pictures '--stage Cutout' "$corners 15,0 16,0" \
    '256x256 00ffff 00ffff 00ff00 0000ff 00ffff ffff00'
# Light of 2, 4 and 8, scaled to 8 and encoded as sRGB. Its alpha of 1 is not shown.
picture pictures '--stage Secondaries' "$corners" '256x256 000000 890000 00bc00 0000ff'
tells 'Range 0 to 8'
picture pictures '--stage Views' '32,40 159,40 160,40' '256x256 ff0000 ff0000 000000'
picture pictures '--stage Views --layer 1' '47,40 48,40 175,40' '256x256 000000 ff0000 ff0000'
picture pictures '--stage Samples' '63,0 64,0 65,0' '256x256 ffffff 808080 000000'
tells 'mean of 4 samples'
picture pictures '--stage Samples --image 2' '63,63 63,64' '256x256 000000 ffffff'
tells 'Range 0.5 to 1'
picture pictures '--stage Ramp' '0,0 0,1 31,31' '32x32 ff00ff 000000 ffffff'
tells 'level 1'
tells 'Range -10 to 21, black to white. Magenta: 1 pixel'
picture pictures '--stage Show' '9,9' '256x256 202020'

# ---- Thumbnails ----

is 'the thumbnail of Quads' '128x128 000000 ff0000 00ff00 0000ff' \
    picture-probe pictures.passtime 2 0,0 20,20 50,20 50,50
is 'the thumbnail of Samples' '128x128 ffffff 000000' picture-probe pictures.passtime 6 31,31 31,32
profile many --no-capture --frame 2 -- passtime-testapp many --count 900 --headless
read -r count bytes < <(picture-probe many.passtime)
check "$count thumbnails of many passes take $bytes bytes" test "$count" -gt 500 -a "$bytes" -le 2000000
picture many '--stage 899' '' 16x16

# The app waits for its first submit, which is then let go before the frame ends.
test_case polled-fence --no-capture
expect polled-fence '[.frame.segments > 1, .stages[0].kind]' '[true, "render"]'
is 'the thumbnail of an early segment' 128x128 picture-probe polled-fence.passtime 1
picture polled-fence '--stage 0' '' 256x256

# ---- Draws ----

picture pictures '--stage Quads --draw 2' '40,40 100,40 100,200' '256x256 191919 ffb300 000000'
tells 'Draw 2 changed 16,384 pixels'
picture pictures '--stage Cutout --draw 1' '15,0 16,0' '256x256 000000 ffcc00'
tells 'Draw 1 changed 768 pixels'
picture pictures '--stage Secondaries --draw 3 ' '' 256x256
tells 'Draw 3 changed 16,384 pixels'

# ---- Overdraw ----

overdraw pictures Quads '32768 20480 8192 4096 0 0 0 0'
is "the map's colours" '256x256 000000 1e1e96 006ed2 00965a' picture-probe got.png 0,0 40,40 100,40 100,100
overdraw pictures Secondaries '32768 20480 8192 4096 0 0 0 0'
overdraw pictures Cutout '26624 38912 0 0 0 0 0 0'
overdraw pictures Views '49152 16384 0 0 0 0 0 0' --layer 1
overdraw pictures Samples '61376 4160 0 0 0 0 0 0'
run 0 export pictures.passtime --relaunch --to png --image overdraw
tells '2.41 times on average, and 7 at most. Sum of 5 passes'
check "its file is named after it" test -s pictures-overdraw.png
test_case suspend --no-capture
overdraw suspend Across '0 0 0 65536 0 0 0 0'
profile linked --no-capture --frame 1 -- passtime-testapp linked --headless
overdraw linked Pixels '0 65536 0 0 0 0 0 0'

# ---- Bad requests ----

refused() {
    run "$1" export pictures.passtime --relaunch -o refused.png "${@:3}"
    says "$2"
    check "no file is left" test ! -e refused.png
}
refused 1 'writes no image' --stage Arguments
refused 1 '2  depth T2' --stage Quads --image 3
refused 1 'no layer 2; they run from 0 to 1' --stage Views --layer 2
refused 1 'only 3 draws' --stage Quads --draw 4
refused 1 'only a render pass has overdraw' --stage Ramp --image overdraw
refused 2 'which stage' --image depth
refused 2 'only with --to png' --stage 1 --to perfetto

# ---- Passes alone ----

is 'passes that loop alone' 'alone alone alone alone alone' \
    lone-pass 3 passtime-testapp pictures --headless
is 'passes in secondaries' 'alone alone' lone-pass 3 passtime-testapp secondaries --headless
is 'suspended passes' 'alone alone' lone-pass 3 passtime-testapp suspend --headless
