# A 32-bit app is profiled where the kit for it is built, and is told the reason elsewhere.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
app=$BUILD/i686-linux-gnu/passtime-sample
needs_program "$app"
VK_ICD_FILENAMES+=:${lavapipe/x86_64/i686}

profile with-kit --frame 3 -- "$app" --headless --size 64x36
profile own --frame 3 -- passtime-sample --headless --size 64x36
counts='[.complete, each("input_vertices"), each("compute_invocations")]'
expect with-kit "$counts" "$(jq '[true, (.stages | map(.counters.input_vertices.mean),
    map(.counters.compute_invocations.mean))]' own.json)"
run 0 live --format json -o live.passtime -- "$app" --headless --size 64x36 --frames 5
cp out live.json
expect live .frames.count 5

mkdir bare
cp "$BUILD"/{passtime,passtime-agent,libVkLayer_passtime.so} bare
PATH=$work/bare:$PATH
for kind in frame live; do
    run 1 $kind -- "$app" --headless --size 64x36 --frames 5
    says "32-bit process" "i686-linux-gnu"
done
check "no process or temporary file is left" is_tidy
