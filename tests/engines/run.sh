# Real engines on a current Mesa. `make engines` runs this in a Debian unstable root.
set -euo pipefail
export SOURCE=$PWD BUILD=$PWD/build
# shellcheck source=scripts/packages.sh
source scripts/packages.sh
install_packages "${engine_packages[@]}"
./quickstart --enable-werror
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
export HOME=$work

# engine NAME ARGS...
engine() {
    local began=$SECONDS
    profile "$1" --loops 100 --watchdog 180 "${@:2}"
    expect "$1" '[.complete, .frame.sound, .frame.drift, .frame.source]' '[true, true, false, "app"]'
    jq -r --arg name "$1" --arg took $((SECONDS - began)) '"\($name): \(.stages | length) stages, " +
        (.frame.total | "\(.mean / 1e4 | round / 100) ms ±\(.margin / 1e4 | round / 100), ") +
        "profiled in \($took) s on \(.device.driver)", .frame.warnings[]' "$1.json"
}

cp -r "$SOURCE/tests/engines/godot" scene
godot=(godot --path scene --audio-driver Dummy --rendering-driver vulkan)
engine godot --frame 10 -- "${godot[@]}"
expect godot '[counter("input_vertices", "fragment_invocations", "compute_invocations").mean]' \
    '[927579, 421397, 287232]'

# One run gives both figures: a press takes a frame from among its live bars.
mkfifo keys
exec 4<>keys
passtime live --batch --capture --loops 100 --watchdog 180 -o bars.passtime -- "${godot[@]}" <keys >out 2>err &
host=$!
has_frames() {
    passtime report bars.passtime --format json 2>/dev/null | jq -e ".frames.count >= $1" >/dev/null
}
eventually has_frames 100
echo >&4
eventually has_frames 200
kill "$host"
wait "$host"
passtime report bars.passtime --format json >bars.json
passtime report bars-2.passtime --format json >held.json
ratio=$(jq --slurpfile bars bars.json '.frame.total.mean / $bars[0].frames.gpu' held.json)
check "Godot's Total is $ratio of its GPU time in live bars" jq -ne "$ratio - 1 | fabs <= 0.15"

engine blender --frame 3 -- blender --factory-startup --gpu-backend vulkan --window-geometry 0 0 640 480
engine terrain --gl zink --frame 10 -- glmark2 -s 400x300 -b terrain:duration=600
