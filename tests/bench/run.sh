# `make bench`. It needs 3 GB of disk, and valgrind to count instructions.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

profile sample --sample
jq -r '"\(.device.model), \(.device.driver)"' sample.json

# bench WHAT FRAME APP...
bench() {
    printf '%s: ' "${*:3}"
    bench-frame "$@"
}
shadow=(zink glmark2 -b shadow)
bench profile 60 vkcube
bench profile 60 passtime-sample --headless
bench profile 60 "${shadow[@]}"
bench explain 60 "${shadow[@]}"
bench inside 60 passtime-sample --headless
bench inside 60 "${shadow[@]}"
(use_test_layer discrete-gpu && bench busy 60 vkcube)
bench trial 60 passtime-sample --headless
bench stamps 60 "${shadow[@]}"
bash "$SOURCE/tests/bench/godot.sh" || (($? == 77))

if has_gfxreconstruct; then
    profile big --frame 2 --loops 1 -- passtime-testapp big --count 1024 --headless
    printf 'with a capture of %s MB, the ' "$(jq '.capture.bytes / 1e6 | round' big.json)"
    bench-frame memory 2 "$(capture_of big)"
    rm "$(capture_of big)"
fi

bash "$SOURCE/tests/bench/recording.sh" || (($? == 77))
bench-scale
bash "$SOURCE/tests/bench/trend.sh"
bench-view
bench-hour
bench-system
python3 -B "$SOURCE/tests/bench/trace.py"
bash "$SOURCE/tests/bench/ssh.sh"
bash "$SOURCE/tests/bench/adb.sh" || (($? == 77))
bash "$SOURCE/tests/bench/live.sh" || (($? == 77))
bash "$SOURCE/tests/bench/overlays.sh"

# Wall time is noisy; this figure repeats. Taking a short replay from a long one leaves loops alone.
if command -v valgrind >/dev/null && has_gfxreconstruct; then
    profile shadow --gl zink -- glmark2 -b shadow
    wrap_replayer <<'END'
exec valgrind -q --tool=callgrind --callgrind-out-file="$work/counts" "$replayer" "$@"
END
    instructions() {
        bench-frame "$@" "$(capture_of shadow)"
        sed -n 's/^summary: //p' counts
    }
    instructions timing 1 >/dev/null # fills the shader cache for valgrind's CPU
    awk -v timed=$(($(instructions timing 21) - $(instructions timing 1))) \
        -v plain=$(($(instructions plain 21) - $(instructions plain 1))) 'BEGIN {
        printf "shadow: instructions in a timed loop / without stamps: %.3f\n", timed / plain }'
fi
