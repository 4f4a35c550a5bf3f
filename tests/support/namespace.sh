# shellcheck shell=bash
# Source it first. It runs the test again in a network of its own, since adbd gives a shell to anyone
# who reaches it; or skips the test, where that or adbd cannot be had.
export PASSTIME_TEST_ADBD=${PASSTIME_TEST_ADBD:-$HOME/.cache/passtime-tests/adbd}
if [[ ${PASSTIME_TEST_NETWORK:-} != "$$" ]]; then
    apart=(unshare --net)
    ((EUID == 0)) || apart+=(--map-current-user --keep-caps)
    if [[ ! -x $PASSTIME_TEST_ADBD/usr/sbin/adbd ]] || ! "${apart[@]}" true; then
        echo "This test needs network namespaces, and: scripts/fetch-adbd.sh $PASSTIME_TEST_ADBD"
        [[ ${CI:-} ]] && exit 1
        exit 77
    fi
    PASSTIME_TEST_NETWORK=$$ exec "${apart[@]}" bash "$0" "$@"
fi
PATH=$PATH:/usr/sbin ip link set lo up
