# Later work refuses any file but the capture that was profiled.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
needs_program gfxrecon-replay

profile light --sample --frame 2 -- --size 64x64
profile heavy --sample --frame 2 -- --size 64x64 --scale scene=2
cp "$(capture_of light)" light.gfxr
cp "$(capture_of heavy)" heavy.gfxr

# The same frame, in a file of the same size: only the padding at its end differs.
pad() {
    local name=$1 size=$2 filler=$3 bytes
    bytes=$((size - $(stat -c %s "$name.gfxr") - 12))
    cat "$name.gfxr"
    printf '%b' "$(printf '\\x%02x\\x%02x' $((bytes % 256)) $((bytes / 256)))"'\0\0\0\0\0\0\x63\0\0\0'
    head -c "$bytes" /dev/zero | tr '\0' "$filler"
}
size=$(($(stat -c %s light.gfxr heavy.gfxr | sort -n | tail -n 1) + 100))
pad light $size a >game.gfxr
profile old --capture game.gfxr
cp game.gfxr original.gfxr
expect old '.capture.hash | test("^[0-9a-f]{16}$")' true
edit-capture old.passtime older.passtime

passtime frame --capture game.gfxr --loops 10000 --batch -o unfinished.passtime >out 2>err &
eventually test -e unfinished.passtime
kill -TERM $!
ends_with 1 $!

# refused PROFILE WORDS: by each command that needs its frame again.
refused() {
    local command words
    for command in "diff --remeasure --fail-above 5% new.passtime" explain "shaders -o shaders" \
        "export -o out.gfxr" "export -o out.rdc"; do
        read -ra words <<<"$command"
        run 1 "${words[@]}" "$1.passtime"
        says "$2"
    done
    check "nothing is written" test -z "$(compgen -G 'out.*' || compgen -G 'shaders/*')"
}

pad light $size b >game.gfxr
profile new --capture game.gfxr
refused old "game.gfxr is no longer the capture that was profiled, since its hash has changed"
run 1 rerun unfinished.passtime
says "its hash has changed"

# Without a hash, the size tells, or else the replay.
cp heavy.gfxr game.gfxr
profile new --capture heavy.gfxr --force
refused older "its size has changed"
pad heavy $size a >game.gfxr
refused older "its replay differs from the profile"

cp original.gfxr game.gfxr
for name in old older; do
    run 0 export $name.passtime --to gfxr
    check "$name: the right file is taken again" cmp $name.gfxr original.gfxr
done
run 0 explain older.passtime --rounds 3

# A capture that passtime made is held to its hash too.
cp heavy.gfxr "$(capture_of light)"
run 1 explain light.passtime
says "is no longer the capture that was profiled" --relaunch

# And so is one on another device.
start_sshd
background+=("$sshd_pid")
profile far -d ssh:lab --capture game.gfxr
expect far .capture.hash "$(jq .capture.hash old.json)"
pad light $size b >"$(capture_of far)"
run 1 export far.passtime --to gfxr
says "its hash has changed"
