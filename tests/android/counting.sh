# shellcheck shell=bash disable=SC2154
# A made-up phone whose GPU has the counters of driver.py. Needs frames.sh.
app=com.example.cube

# install_counted PACKAGE COMMAND...
install_counted() {
    install_app "$1" DEBUGGABLE env VK_INSTANCE_LAYERS=VK_LAYER_PASSTIME_test "VK_LAYER_PATH=$BUILD/tests/bin" \
        PASSTIME_TEST_LAYER=discrete-gpu,busy-log "PASSTIME_TEST_BUSY_LOG=$phone/busy" \
        "${@:2}"
}

make_counting_phone() {
    make_profiling_phone
    install_counted $app vkcube --width 500 --height 500
    mkdir -p "$phone/data/misc/perfetto-traces"
    set_property graphics.gpu.profiler.support true
    touch "$phone"/{busy,render-stages}
}
