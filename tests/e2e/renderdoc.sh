#!/bin/bash
# Exports from a real device. RenderDoc's own module must find the profile's draws.
# shellcheck source=tests/e2e/lib.sh
. "$SOURCE/tests/e2e/lib.sh"
needs_program gfxrecon-replay
export HOME=$work RENDERDOC_TEMP=$work

# exports NAME ARGS...
exports() {
    profile "$@"
    run 0 export "$1.passtime" --to renderdoc
    expect "$1" '[([.stages[].draws] | add), ([.stages[] | select(.kind == "compute")] | length)]' \
        "$(/usr/bin/python3 "$SOURCE/tests/support/count_draws.py" "$1.rdc")"
}

exports vkcube --frame 3 -- vkcube
exports sample --frame 3 --sample
exports zink --frame 3 --for-renderdoc --gl zink -- glmark2 -b shadow -s 200x150

profile unfit --frame 3 --gl zink -- glmark2 -b shadow -s 200x150
run 1 export unfit.passtime --to renderdoc
says --for-renderdoc VK_EXT_extended_dynamic_state3
check "a failed export leaves no file" test -z "$(compgen -G 'unfit.rdc*')"

run 0 export vkcube.passtime --to gfxr
check "the capture is fetched whole" cmp vkcube.gfxr "$(capture_of vkcube)"
run 0 export vkcube.passtime --to png
/usr/bin/python3 "$SOURCE/tests/support/read_export.py" vkcube.png >picture.json
expect picture . '{"size": [500, 500], "first": [51, 51, 51]}'

echo 'tools: {renderdoc: /missing/librenderdoc.so}' >missing.yaml
run 1 export vkcube.passtime --config missing.yaml -o other.rdc
says "not at /missing/librenderdoc.so" "install RenderDoc"
echo "tools: {renderdoc: $work/missing.yaml}" >wrong.yaml
run 1 export vkcube.passtime --config wrong.yaml -o other.rdc
says "did not load"

wrap_replayer <<'END'
"$replayer" "$@" &
while kill -0 $! 2>/dev/null; do ss -Hltnp | grep "pid=$!," >>"$work/listening"; done
wait $!
END
needs_program ss
run 0 export vkcube.passtime -o watched.rdc
check "RenderDoc opens no port to the network" diff /dev/null listening
check "no process or temporary file is left" is_tidy
