# shellcheck shell=bash
# Pulls 100 MB from a real adbd over TCP: directly, as passtime does, and with `adb pull`.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
start_adbd
start_adb_server
background+=("$adbd_pid" "$server_pid")
adb connect "${device#adb:}" >/dev/null
adb wait-for-device
head -c 100000000 /dev/urandom >"$board/file"

microseconds() {
    rm -f pulled
    local start=${EPOCHREALTIME/./}
    "$@" "$board/file" pulled >/dev/null
    echo $((${EPOCHREALTIME/./} - start))
    cmp pulled "$board/file"
}

for _ in $(seq "${PAIRS:-20}"); do
    ANDROID_ADB_SERVER_PORT=0 microseconds adb-tool "${device#adb:}" pull
    microseconds adb pull
done | paste - - | awk '{ x = log($1 / $2); sum += x; squares += x * x; ours += $1 } END {
    mean = sum / NR; margin = (1.96 + 3 / (NR - 1)) * sqrt((squares - NR * mean * mean) / (NR - 1) / NR)
    printf "adb: pulling 100 MB / adb pull: %.2f (%.2f to %.2f)%s; ours took %.0f ms\n", exp(mean),
        exp(mean - margin), exp(mean + margin), (mean * mean < margin * margin ? ", inconclusive" : ""),
        ours / NR / 1000 }'
