# Runs protocol.c and triggers.c, which speak to the agent themselves.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
! has_gfxreconstruct || export HAS_GFXRECONSTRUCT=1

start_display
DISPLAY=$own_display passtime-cases accumulate >alone.txt
kill "${background[@]}"
wait

check "the protocol holds" timeout 300 test-protocol
check "and so do triggers" timeout 300 test-triggers
check "no process or temporary file is left" is_tidy
check "what is not the protocol is an error" \
    test "$(echo hello | passtime-agent 2>&1 || echo "exit $?")" = \
    $'passtime-agent: the data is not MessagePack-RPC\nexit 1'
