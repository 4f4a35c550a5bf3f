# shellcheck shell=bash disable=SC2154
# A made-up phone for live and system profiles. Needs tests/support/adbd.sh.
app=com.example.app

make_recording_phone() {
    make_phone
    mkdir -p "$phone/data/misc/perfetto-traces"
    install_app $app DEBUGGABLE sleep 300
    install_app com.example.other "" sleep 300
    set_property graphics.gpu.profiler.support true
}

on_phone() { PHONE=$phone PATH=$phone/bin:$PATH "$@" >/dev/null; }

# open_app PACKAGE: as its user would.
open_app() {
    on_phone am start -n "$1/.Main"
    echo "$1" >"$phone/foreground"
}

close_apps() {
    on_phone am force-stop $app
    on_phone am force-stop com.example.other
    rm -f "$phone"/polls-* "$phone/foreground"
}

# was_polled PROCESS TIMES
was_polled() { [[ -e $phone/polls-$1 ]] && (($(stat -c %s "$phone/polls-$1") >= $2)); }

# has_ended tracer|producer
has_ended() { ! grep -qs ') [^Z]' "/proc/$(<"$phone/$1")/stat"; }

# begin NAME KIND ARGS...: records until `end`. Its input is descriptor 3.
begin() {
    [[ -p input ]] || { mkfifo input && exec 3<>input; }
    passtime "$2" -d "$device" --format json -o "$1.passtime" "${@:3}" >"$1.json" 2>err <&3 &
    host=$!
}
end() {
    kill -TERM "$host"
    check "it ends well" wait "$host"
}
