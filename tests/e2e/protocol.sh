# Runs protocol.c, which must lie beside the agent to find it, and so is built at the top.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

check "the protocol holds" test-protocol
check "no process or temporary file is left" is_tidy
check "what is not the protocol is an error" \
    test "$(echo hello | passtime-agent 2>&1 || echo "exit $?")" = \
    $'passtime-agent: the data is not MessagePack-RPC\nexit 1'
