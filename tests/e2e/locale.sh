# Under a locale with a decimal comma, numbers are read and written with points.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

localedef -i de_DE -f UTF-8 "$work/de_DE.UTF-8"
german() { env LOCPATH="$work" LC_ALL=de_DE.UTF-8 "$@"; }
check "the locale has a comma" test "$(german printf %.1f 1)" = 1,0

# same ARGS...
same() {
    run 0 "$@"
    german passtime "$@" >german.out 2>german.err </dev/null
    check "$* has points" grep -q '[0-9]\.[0-9]' out
    check "and is the same in German" diff <(cat out err) <(cat german.{out,err})
}

cp "$SOURCE"/tests/saved/*.passtime .
echo 'frame: {total: 9.5 ms}' >budget.yaml
echo 'cache_limit: 1.5 GB' >config.yaml
for format in text json csv; do
    same report frame.passtime --format $format --budget budget.yaml --config config.yaml
    same report system.passtime --format $format
done
same report live.passtime --budget 6.25ms
same diff frame.passtime frame.passtime

# The agent reads the kernel's numbers, and the layer lives in the app.
german passtime system --duration 0.5 --format json -- passtime-testapp semaphore --headless >made.json
expect made '[.complete, any(.tracks[]; .average > 0)]' '[true, true]'
