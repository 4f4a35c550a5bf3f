# The part of `make bench` that needs Godot, which Debian unstable has.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
needs_program godot
export HOME=$work

cp -r "$SOURCE/tests/engines/godot" scene
godot=(godot --path scene --audio-driver Dummy --rendering-driver vulkan)
# The first start compiles its shaders.
profile first --no-capture --frame 10 --watchdog 180 -- "${godot[@]}"
jq -r '"Godot, on \(.device.driver)"' first.json
for what in profile explain inside; do
    printf 'godot: '
    bench-frame $what 10 "${godot[@]}"
done
