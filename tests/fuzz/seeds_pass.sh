# Each fuzz target takes its seeds as valid, so that fuzzing starts from inputs that go deep.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/fuzz/seeds.sh
source "$SOURCE/tests/fuzz/seeds.sh"

make_seeds
for target in $(fuzz-replay); do
    [[ $target != gfxr ]] || has_gfxreconstruct || continue
    PASSTIME_FUZZ=$target fuzz-replay "seeds/$target"/* >taken
    check "$target takes its seeds" diff <(printf '%s\n' "seeds/$target"/*) taken
done
