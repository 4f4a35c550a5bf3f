# What the users of one machine share: the cache of captures, and the queue for its GPU.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
needs_program gfxrecon-replay

kept() {
    passtime captures --format json | jq -c '[.captures[] | .name[0:13] + (if .pinned then "*" else "" end)]'
}
# holds LIST: the cache has those captures, the least lately used first.
holds() {
    local got
    got=$(kept)
    check "the cache holds $1, and holds $got" test "$got" = "$1"
}
quick() { profile "$1" --counters input_vertices "${@:2}"; }

quick one --frame 1 -- vkcube
quick two --frame 2 -- vkcube
quick three --frame 3 -- vkcube
run 0 captures pin one.passtime
name=$(basename "$(capture_of two)")
quick again --capture "$name"
holds '["vkcube-frame1*","vkcube-frame3","vkcube-frame2"]'

# Room for three and a half of them.
bytes=$(($(stat -c %s "$(capture_of two)") * 7 / 2))
echo "cache_limit: $((bytes / 1000)) kB" >small.yaml
quick four --config small.yaml --frame 4 -- vkcube
evicted=$(basename "$(capture_of three)")
says "the cache evicted $evicted, to stay within its cache_limit"
holds '["vkcube-frame1*","vkcube-frame2","vkcube-frame4"]'
for command in "export --to gfxr three.passtime" "explain three.passtime" "captures pin three.passtime" \
    "diff --remeasure three.passtime four.passtime" "frame --capture $evicted"; do
    read -ra words <<<"$command"
    run 1 "${words[@]}"
    says "$evicted is gone: it was evicted on"
done

run 1 captures clear one.passtime
says "is pinned"
echo keep >"$XDG_CACHE_HOME/precious.gfxr"
run 1 captures clear ../precious.gfxr
check "only the cache's own files can be cleared" test -e "$XDG_CACHE_HOME/precious.gfxr"
run 2 captures pin
run 2 captures burn
run 0 captures clear "$name"
holds '["vkcube-frame1*","vkcube-frame4"]'
for format in gfxr renderdoc; do
    run 1 export again.passtime --to $format
    says "$name is gone: \`passtime captures clear\` removed it"
done

# ---- The queue. The first user holds the GPU for as long as its input is open. ----
mkfifo keys
passtime frame --manual --loops 2 --batch -o holder.passtime -- vkcube <keys >/dev/null 2>holder.log &
holder=$!
exec 3>keys
echo >&3
eventually grep -q "1 taken" holder.log
waiters=()
for place in 1 2; do
    passtime frame --loops 2 --capture "$(capture_of four)" -o "waiter$place.passtime" \
        >/dev/null 2>"waiter$place.log" </dev/null 3>&- &
    waiters+=($!)
    check "waiter $place sees who has the GPU" eventually \
        grep -qs "waiting for the GPU: $(id -un)@$(uname -n) has it for vkcube" "waiter$place.log"
done
run 0 captures clear
check "a capture in use is not cleared" test -e "$(capture_of four)"
check "nobody has measured meanwhile" test "$(cat waiter?.log | grep -c Screenshot)" = 0
exec 3>&-
for pid in "$holder" "${waiters[@]}"; do
    check "each in turn succeeds" wait "$pid"
done
check "in the order of their coming" \
    test holder.passtime -ot waiter1.passtime -a waiter1.passtime -ot waiter2.passtime
check "nothing is left" is_tidy
