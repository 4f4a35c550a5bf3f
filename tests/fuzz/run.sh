# `make fuzz [TARGETS='gfxr yaml'] [FUZZ_SECONDS=600]`: runs the targets in turn. Each keeps its
# corpus, its log and what it finds in fuzz/NAME/ under the build folder.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/fuzz/seeds.sh
source "$SOURCE/tests/fuzz/seeds.sh"

(($# > 0)) || mapfile -t targets < <(fuzz-replay)
make_seeds
make_validation_seed
for target in "${targets[@]}" "$@"; do
    kept=$BUILD/fuzz/$target
    mkdir -p "$kept/corpus"
    if PASSTIME_FUZZ=$target "$BUILD/fuzz/fuzzer" -max_total_time="${FUZZ_SECONDS:-600}" \
        -timeout=20 -artifact_prefix="$kept/" "$kept/corpus" "seeds/$target" 2>"$kept/log"; then
        pass "$target: $(tail -n 1 "$kept/log")"
    else
        fail "$target: see $kept/log"
    fi
done
