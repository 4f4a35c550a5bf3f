# `make bench`. It needs 3 GB of disk, and valgrind to count instructions.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

profile vkcube -- vkcube
profile sample --sample
profile shadow --gl zink -- glmark2 -b shadow
jq -r '"\(.device.model), \(.device.driver)"' vkcube.json

for name in vkcube sample shadow; do
    printf '%s: ' "$name"
    bench-frame tasks "$(capture_of "$name")"
done
printf 'shadow: '
bench-frame stamps "$(capture_of shadow)"

profile big --frame 2 --loops 1 -- passtime-testapp big --count 1024 --headless
bench-frame memory "$(capture_of big)"
rm "$(capture_of big)"

bench-scale
bench-view
bench-hour
bench-system
python3 -B "$SOURCE/tests/bench/trace.py"
bash "$SOURCE/tests/bench/ssh.sh"
bash "$SOURCE/tests/bench/adb.sh" || (($? == 77))
bash "$SOURCE/tests/bench/overlays.sh"

# Wall time is noisy; this figure repeats. Taking a short replay from a long one leaves loops alone.
if command -v valgrind >/dev/null; then
    wrap_replayer <<'END'
exec valgrind -q --tool=callgrind --callgrind-out-file="$work/counts" "$replayer" "$@"
END
    instructions() {
        bench-frame loops "$(capture_of shadow)" "$@"
        sed -n 's/^summary: //p' counts
    }
    instructions timing 1 >/dev/null # fills the shader cache for valgrind's CPU
    awk -v timed=$(($(instructions timing 21) - $(instructions timing 1))) \
        -v plain=$(($(instructions plain 21) - $(instructions plain 1))) 'BEGIN {
        printf "shadow: instructions in a timed loop / without stamps: %.3f\n", timed / plain }'
fi
