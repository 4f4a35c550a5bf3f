# Frames that the user took are on the disk at once, however passtime ends.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
mkfifo keys

is_complete() { passtime report "$1" --format json 2>/dev/null | jq -e .complete >/dev/null; }

# take_two SIGNAL STATUS FIRST SECOND ARGS...: takes two frames, which go to those files.
take_two() {
    local file host
    env --default-signal=INT,HUP passtime "${@:5}" --loops 2 --batch --sample -- --size 64x64 \
        <keys >out 2>err &
    host=$!
    exec 3>keys
    for file in "$3" "$4"; do
        [[ $* == *--capture-over* ]] || echo >&3
        check "$file is whole while the app runs" eventually is_complete "$file.passtime"
    done
    kill "-$1" "$host"
    ends_with "$2" "$host"
    exec 3>&-
    for file in "$3" "$4"; do
        check "$file is whole after SIG$1" is_complete "$file.passtime"
        [[ $1 == KILL ]] || says "saved $file.passtime"
    done
    check "it does not claim a loss" test "$(grep -c 'nothing was saved' err)" = 0
    check "nothing is left" eventually is_tidy
}

for ending in INT:0 TERM:0 HUP:0 KILL:137; do
    signal=${ending%:*} status=${ending#*:}
    take_two "$signal" "$status" "m$signal" "m$signal-2" frame --manual -o "m$signal.passtime"
    take_two "$signal" "$status" "l$signal-2" "l$signal-3" live --capture -o "l$signal.passtime"
done
take_two KILL 137 over-2 over-3 live --capture-over 0.01 -o over.passtime

# A profile that cannot be saved is told of at once.
env --ignore-signal=XFSZ passtime frame --manual --no-capture --loops 2 --batch -o late.passtime \
    --sample -- --size 64x64 <keys >out 2>late.log &
host=$!
exec 3>keys
eventually grep -qs "Enter takes" late.log
prlimit --pid "$host" --fsize=2000:
echo >&3
check "a failed save is told while the app runs" eventually grep -q "cannot save late" late.log
prlimit --pid "$host" --fsize=unlimited:
exec 3>&-
ends_with 0 "$host"
check "and is made up for at the end" is_complete late.passtime
