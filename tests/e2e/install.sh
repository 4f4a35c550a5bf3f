# passtime works when installed under another prefix than it was configured for, and moved.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

MAKEFLAGS='' make -s -C "$BUILD" install prefix="$work/first" >/dev/null
mv first "a prefix"
PATH="$work/a prefix/bin:/usr/bin:/bin"
profile installed --sample --frame 2
expect installed '[.complete, (.stages | length)]' '[true, 5]'

rm "a prefix/bin/passtime-agent"
run 1 frame --sample
says "passtime-agent is missing"
