# shellcheck shell=bash disable=SC2154,SC2034
# Debian's real adbd, as a Linux board or as a made-up phone. Needs namespace.sh, and $work, $BUILD
# and $SOURCE. Call stop_adbd before the test ends.
adbd_port=5601
device=adb:127.0.0.1:$adbd_port
board=$work/board # has its cache
phone=$work/phone # its props/, settings/, apps/ and data/; `commands` lists what was run on it

is_listening() { [[ $(ss -Hltn "sport = $1") ]]; }

# start_adbd [NAME=VALUE...]: as a board, unless make_phone has been called.
# shellcheck disable=SC2120
start_adbd() {
    local libraries android=()
    libraries=$(echo "$PASSTIME_TEST_ADBD"/usr/lib/*-linux-gnu)
    [[ ! -d $phone ]] ||
        android=("PHONE=$phone" "ANDROID_DATA=$phone/data" "PATH=$phone/bin:/usr/bin:/bin")
    mkdir -p "$board"
    # The loader's options, unlike its variables, do not reach the commands that adbd runs.
    env -i "XDG_CACHE_HOME=$board/.cache" PATH=/usr/bin:/bin "ADBD_PORT=$adbd_port" "PASSTIME_QUEUE_FOLDER=$work" \
        "VK_ICD_FILENAMES=${VK_ICD_FILENAMES:-}" "${android[@]}" "$@" \
        ld.so --library-path "$libraries/android:$libraries" \
        --preload "$BUILD/tests/bin/no-vsock.so" "$PASSTIME_TEST_ADBD/usr/sbin/adbd" \
        >>"$work/adbd.log" 2>&1 &
    adbd_pid=$!
    eventually is_listening "$adbd_port"
}

# As if the cable were pulled.
stop_adbd() {
    [[ ${adbd_pid:-} ]] || return 0
    kill -KILL "$adbd_pid"
    wait "$adbd_pid" 2>/dev/null || true
    adbd_pid=
}

# Debian's adb server, which passtime then finds. Its pid is in $server_pid.
start_adb_server() {
    export ANDROID_ADB_SERVER_PORT=5037
    mkdir -p "$work/server"
    HOME=$work/server adb nodaemon server >>"$work/server.log" 2>&1 &
    server_pid=$!
    eventually is_listening 5037
}

stop_adb_server() {
    [[ ${server_pid:-} ]] || return 0
    kill -KILL "$server_pid"
    wait "$server_pid" 2>/dev/null || true
    export ANDROID_ADB_SERVER_PORT=0
    server_pid=
}

set_property() { printf %s "$2" >"$phone/props/$1"; }

# install_app PACKAGE FLAGS COMMAND...: FLAGS is DEBUGGABLE or empty.
install_app() {
    mkdir -p "$phone/apps/$1" "$phone/data/app-data/$1"
    echo "$2" >"$phone/apps/$1/flags"
    printf '%q ' "${@:3}" >"$phone/apps/$1/command"
}

# Android 13, with the scripts of tests/android/bin for its commands.
make_phone() {
    local script
    mkdir -p "$phone"/{bin,props,settings,apps,running,data/local/tmp}
    for script in "$SOURCE"/tests/android/bin/*.sh; do
        { printf '#!/bin/bash\nsource %q\n' "$SOURCE/tests/android/command.sh" && cat "$script"; } \
            >"$phone/bin/$(basename "$script" .sh)"
    done
    chmod +x "$phone"/bin/*
    ln -s /bin/true "$phone/bin/fsync"
    touch "$phone/commands" "$phone/log"
    set_property ro.build.version.sdk 33
    set_property ro.build.version.release 13
    set_property ro.product.model "Made Up 7"
    set_property ro.product.cpu.abi arm64-v8a
    set_property ro.build.fingerprint made/up/7:13
}

# All that passtime must leave as it found it. A property that is empty is one that is not set.
phone_state() {
    (cd "$phone" && { grep -r . props settings || true; } &&
        find settings running data -mindepth 1) | sort
}

board_is_tidy() {
    local file
    for file in $(grep -lsaF "XDG_CACHE_HOME=$board/" /proc/[0-9]*/environ || true); do
        [[ $file == "/proc/$adbd_pid/environ" ]] || return
    done
    ! compgen -G "$board/.cache/passtime/work-*" >/dev/null
}

# check_unplugging DEVICE UNPLUG PLUG: during a task of a board's frame profile. Needs e2e/lib.sh.
check_unplugging() {
    local status=0 host
    passtime frame -d "$1" --loops 20 -o cut.passtime --frame 3 -- vkcube >out 2>err &
    host=$!
    eventually test -e cut.passtime
    "$2"
    wait $host || status=$?
    check "unplugging fails the profile" test $status = 1
    says "the link to $1 was lost" "unplugged"
    "$3"
    run 0 rerun cut.passtime --relaunch --format json
    cp out cut.json
    expect cut '[.complete, each("input_vertices")]' '[true, [36]]'
}
