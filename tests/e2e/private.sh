# Caches, state and temporary files are private to the user, whatever the umask.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

umask 0
export TMPDIR=$work/tmp MESA_SHADER_CACHE_DISABLE=true
mkdir -p tmp cache/passtime

# Notes each file that others could reach: it and every folder above it let them in.
cat >look <<'END'
cd "$(dirname "$0")"
find cache state tmp -type f >>seen 2>/dev/null
find cache state tmp ! -perm /077 -prune -o ! -type d -print >>reachable 2>/dev/null
true
END
! has_gfxreconstruct || wrap_replayer <<'END'
bash "$work/look"
exec "$replayer" "$@"
END
profile made --frame 2 -- sh -c "bash '$work/look'; exec passtime-testapp semaphore --headless"
looked_at=('work-.*/setup' passtime/history passtime/origins)
if has_gfxreconstruct; then
    run 0 shaders made.passtime -o shaders
    looked_at+=('work-.*/marked' 'frame2-.*gfxr')
fi
bash look
for file in "${looked_at[@]}"; do
    check "$file was looked at" grep -q "$file" seen
done
check "others can reach none of them" diff /dev/null reachable
check "the profile is the user's to share" test "$(stat -c %a made.passtime)" = 666

chmod 640 made.passtime
ln -s made.passtime link.passtime
profile link --force --frame 2 -- passtime-testapp semaphore --headless
check "a replaced profile keeps its mode, and its link" \
    test "$(stat -c %a made.passtime)" = 640 -a -L link.passtime
