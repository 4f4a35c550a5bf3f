# Buffers whose commands the layer did not keep, a late signal, and memory that the host writes beside the GPU.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
start_display
export DISPLAY=$own_display
facts='[.stages[] | [.kind, .draws, .counters.input_vertices.mean, .duration.mean > 0]]'

# Near the frame, every recording is whole.
profile near --no-capture --frame 15 -- passtime-logging settles 90
expect near "[$facts, doubts]" '[[["render", 200, 600, true], ["render", 1, 3, true]], []]'
profile resized --no-capture -- passtime-logging settles-resizing 90
expect resized "[$facts, doubts]" '[[["render", 200, 600, true], ["render", 1, 3, true]], []]'

profile far --no-capture --loops 40 -- passtime-logging settles 90
expect far '[.stages[] | [.kind, .counters.input_vertices.mean, .duration.mean > 0]]' \
    '[["other", null, true], ["render", 3, true]]'
expect far '[warns("timed as a whole.*recorded before"), .frame.drift]' '[true, false]'
expect far '.stages[0].duration.mean > .stages[1].duration.mean' true

profile late --no-capture -- passtime-logging signals-late 90
expect late '[each("input_vertices"), doubts, .frame.segments]' '[[6, 0, 3], [], 1]'

for name in loads-beside wanders; do
    passtime-logging $name 70 >alone.txt
    profile $name --no-capture --loops 50 \
        -- sh -c "trap '' TERM; exec passtime-logging $name 70 >$name.txt"
    check "$name: the GPU's words are put back, and the host's stay" diff alone.txt $name.txt
done
