# shellcheck shell=bash disable=SC2154
# A made-up phone whose GPU has the counters of driver.py. Needs frames.sh.
app=com.example.cube

make_counting_phone() {
    make_profiling_phone
    install_app $app DEBUGGABLE env VK_INSTANCE_LAYERS=VK_LAYER_PASSTIME_test "VK_LAYER_PATH=$BUILD/tests/bin" \
        PASSTIME_TEST_LAYER=discrete-gpu,busy-log "PASSTIME_TEST_BUSY_LOG=$phone/busy" \
        vkcube --width 1000 --height 1000
    mkdir -p "$phone/data/misc/perfetto-traces"
    set_property graphics.gpu.profiler.support true
    touch "$phone"/{busy,render-stages}
}
