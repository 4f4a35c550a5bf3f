# shellcheck shell=bash
# A Linux board that runs adbd: directly, through Debian's adb server, and behind a lab machine.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
start_adbd
background+=("$adbd_pid")

is_cube() {
    expect "$1" '[.complete, each("input_vertices"), .frame.total.mean > 0]' '[true, [36], true]'
}

profile direct -d "$device" --frame 3 -- vkcube
says "copying the agent to the board"
is_cube direct
if has_gfxreconstruct; then
    check "the capture is on the board" test "$(dirname "$(capture_of direct)")" = "$board/.cache/passtime"
    run 0 export direct.passtime --to gfxr -o direct.gfxr
    check "and can be fetched" cmp direct.gfxr "$(capture_of direct)"
fi

check_unplugging "$device" stop_adbd start_adbd
background+=("$adbd_pid")

start_sshd
background+=("$sshd_pid")
profile far -d "ssh:lab/$device" --frame 3 -- vkcube
says "copying passtime-adb to lab"
is_cube far

start_adb_server
background+=("$server_pid")
profile served -d "$device" --frame 3 -- vkcube
is_cube served
check "that went through the server" grep -q "${device#adb:}" <(adb devices)
check "nothing is left on the board" eventually board_is_tidy
stop_adb_server

mkdir -p config/passtime
echo "devices: {quiet: {address: '$device', link_timeout: 5}}" >config/passtime/config.yaml
passtime frame -d quiet --loops 1000 -o silent.passtime --frame 3 -- vkcube >out 2>err &
eventually test -e silent.passtime
kill -STOP "$adbd_pid"
ends_with 1 $!
kill -CONT "$adbd_pid"
says "was lost" "silent for 5 s"
check "nor after silence" eventually board_is_tidy
