# An app that records, submits and waits on four threads at once. CI runs this under ThreadSanitizer.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

app=(passtime-testapp threads --headless)
passes='[.stages[] | select(.kind == "render").labels[0]] | group_by(.) | map([.[0], length])'
all='[["Draw", 1], ["Thread 1", 8], ["Thread 2", 8], ["Thread 3", 8], ["Thread 4", 8]]'

test_case threads --no-capture
expect threads "$passes" "$all"
expect threads '[.complete, counter("input_vertices").mean]' '[true, 99]'

for kind in live system; do
    run 0 $kind --format json -o $kind.passtime -- "${app[@]}" --frames 30
    cp out $kind.json
    expect $kind '[.frames.count, ([.passes[].name] | sort)]' \
        '[30, ["Draw", "Show", "Thread 1", "Thread 2", "Thread 3", "Thread 4"]]'
done

# Threads that record, submit, present, wait and poll while the frame is held.
start_display # the agent's own would inherit ThreadSanitizer, and fail
export DISPLAY=$own_display
for name in $(passtime-cases | grep ^thread); do
    profile "$name" --no-capture --frame 5 -- passtime-cases "$name"
    expect "$name" '[.complete, each("input_vertices")]' '[true, [6, 0, 3]]'
done
