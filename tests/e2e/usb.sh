# shellcheck shell=bash
# Unchanged libusb, with umockdev carrying its packets to a real adbd.
[[ -x $BUILD/tests/bin/usb-device ]] || exit 77
# A program with clang's AddressSanitizer crashes at its start under umockdev's preloaded library.
[[ -z ${PASSTIME_SANITIZER:-} ]] || exit 77
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
start_adbd
background+=("$adbd_pid")

on_usb() { umockdev-wrapper usb-device "$adbd_port" "$work" "$@"; }
passtime() { on_usb "$BUILD/passtime" "$@"; }

# With its five bytes of framing, this output fills a packet; and so does this request.
check "a payload of whole packets arrives" \
    test "$(on_usb adb-tool "" run "head -c 507 /dev/zero" | wc -c)" = 507
on_usb adb-tool MADEUP0123 run "$(printf ': %496s' "")"
check "and one is followed by an empty packet" test -s empty-packets

run 0 devices --format json
cp out all.json
expect all '.devices[1:] | map([.name, .model, .state])' '[["adb:MADEUP0123", "Made Up 7", "ready"]]'
check "Tab offers it" grep -qx $'adb:MADEUP0123\tMade Up 7' <(passtime --complete live -d adb:)
profile cube -d adb:MADEUP0123 --frame 3 -- vkcube
expect cube '[.complete, each("input_vertices"), .frame.total.mean > 0]' '[true, [36], true]'

unplug() { touch unplugged; }
plug() { rm unplugged; }
check_unplugging adb:MADEUP0123 unplug plug

# shellcheck disable=SC2016
on_usb sh -c 'chmod 0 "$UMOCKDEV_DIR/dev/bus/usb/001/002" && exec "$@"' sh \
    setpriv --bounding-set=-all --inh-caps=-all "$BUILD/passtime" devices --format json >denied.json
expect denied '.devices[] | select(.name == "adb:usb-1-1") | [.state, (.problem | test("plugdev"))]' \
    '["no permissions", true]'

touch busy
passtime captures -d adb: >out 2>err &
check "it waits for another program" eventually grep -q "holds the device's USB interface" err
rm busy
check "and then goes on" wait $!

unplug
mkfifo hold
on_usb passtime-adb watch <>hold >seen &
has_seen() { [[ $(tr '\t\n' ',|' <seen) == "$1" ]]; }
check "at first no device is seen" eventually has_seen '|'
plug
check "plugging is" eventually has_seen '|MADEUP0123,device,Made Up 7||'
unplug
check "and unplugging" eventually has_seen '|MADEUP0123,device,Made Up 7|||'
echo >hold
wait $!
