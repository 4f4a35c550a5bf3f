# An app that records, submits and waits on four threads at once. CI runs this under ThreadSanitizer.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

app=(passtime-testapp threads --headless)
passes='[.stages[] | select(.kind == "render").labels[0]] | group_by(.) | map([.[0], length])'
all='[["Draw", 1], ["Thread 1", 8], ["Thread 2", 8], ["Thread 3", 8], ["Thread 4", 8]]'

test_case threads
expect threads "$passes" "$all"
expect threads '[.complete, counter("input_vertices").mean]' '[true, 99]'

for kind in live system; do
    run 0 $kind --format json -o $kind.passtime -- "${app[@]}" --frames 30
    cp out $kind.json
    expect $kind '[.frames.count, ([.passes[].name] | sort)]' \
        '[30, ["Draw", "Show", "Thread 1", "Thread 2", "Thread 3", "Thread 4"]]'
done

# The replayer has one thread, so the app takes its place. A shell crashes under ThreadSanitizer.
mkdir stand-in
printf '#!/usr/bin/env -S -u LD_PRELOAD sh\nexec %s --frames 1\n' "${app[*]}" >stand-in/gfxrecon-replay
chmod +x stand-in/gfxrecon-replay
PATH=$work/stand-in:$PATH
profile replayed --capture "$(capture_of threads)"
expect replayed "$passes" "$all"
