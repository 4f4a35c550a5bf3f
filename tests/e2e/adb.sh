# shellcheck shell=bash
# The ADB link: files and commands, keys, old devices, and what each state tells the user.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
start_adbd
background+=("$adbd_pid")

# front PORT MODE
front() {
    python3 "$SOURCE/tests/android/front.py" "$1" "$adbd_port" "$2" "$work" 2>>front.log &
    background+=($!)
    eventually is_listening "$1"
}

moves_files() {
    local size
    for size in 0 1 4088 65535 65536 65537 3000000; do
        head -c $size /dev/urandom >sent
        adb-tool "$1" push sent "$board/new folder/file" && cmp sent "$board/new folder/file" &&
            adb-tool "$1" pull "$board/new folder/file" back && cmp sent back || return
    done
}

runs_commands() {
    local status=0
    adb-tool "$1" run 'echo out; seq 100000 | tail -n 1; exit 7 # note' >out || status=$?
    [[ $status == 7 && $(<out) == $'out\n100000' ]]
}

front 5602 old
for serial in 127.0.0.1:$adbd_port localhost:5602; do
    check "$serial moves files" moves_files "$serial"
    check "$serial runs commands" runs_commands "$serial"
done
adb-tool "${device#adb:}" pull /no/such back 2>err &
ends_with 255 $!
says "cannot fetch /no/such" "No such file"
run 0 devices -d adb:localhost:5602
check "an old board's agent starts" grep -q ready out

run 1 devices -d adb:127.0.0.1:5609
check "nothing listens" grep -q "Connection refused" out
run 1 devices -d adb:
check "nothing is attached" grep -q "USB debugging" out
run 2 frame -d $'adb:a\nb' --sample
says "control character"

# Keys
front 5603 auth
run 1 devices -d adb:127.0.0.1:5603
check "a check says that it is unauthorized" grep -q unauthorized out
check "a new key is private" test "$(stat -c %a android android/adbkey | xargs)" = "700 600"
mv signature our-signature
mv key our-key
passtime captures -d adb:127.0.0.1:5603 >out 2>err &
check "a command waits for the user" eventually grep -q "Allow USB debugging" err
touch accept
check "and then goes on" wait $!
rm accept signature key

mkdir -p server/.android
cp android/adbkey server/.android
start_adb_server
background+=("$server_pid")
run 1 devices -d adb:127.0.0.1:5603
check "so does one through the server" grep -q unauthorized out
check "our signature equals adb's" cmp our-signature signature
check "and our public key" cmp -n 701 our-key key
check "the server moves files" moves_files "${device#adb:}"
check "the server runs commands" runs_commands "${device#adb:}"
run 1 devices -d adb:NOSUCH
check "the others are listed" grep -q "$device" out
run 0 devices --format json
cp out all.json
expect all '[.devices[] | select(.name | test("^adb:")) | [.name, .state]] | sort' \
    "[[\"$device\", \"ready\"], [\"adb:127.0.0.1:5603\", \"unauthorized\"]]"
stop_adbd
is_offline() { grep -q "it is offline; plug it in" <(passtime devices -d "$device"); }
check "an offline device says what to do" eventually is_offline
check "the server still runs" kill -0 "$server_pid"
stop_adb_server

echo "no key" >android/adbkey
run 1 captures -d adb:127.0.0.1:5603
says "not an RSA key"
check "which is kept" grep -qx "no key" android/adbkey

front 5604 tls
mkdir -p config/passtime
echo "tools: {adb: $work/my-adb}" >config/passtime/config.yaml
printf '#!/bin/sh\necho "$@" >%s/asked\n' "$work" >my-adb
chmod +x my-adb
run 1 captures -d adb:127.0.0.1:5604
says "wireless debugging" "adb pair"
check "the configured adb was asked for a server" grep -qx start-server asked
