# shellcheck shell=bash
# Makes each fuzz target's first inputs, in seeds/NAME/, mostly from real runs.

# overhear NAME ARGS...: runs passtime, and adds what it and its agent said to their seeds.
overhear() {
    overheard/passtime "${@:2}" >out 2>err </dev/null || { cat err && false; }
    cat overheard/to_agent >>"seeds/to_agent/$1"
    { fuzz-shrink <overheard/to_host && printf '\xa4next'; } >>"seeds/to_host/$1"
}

make_conversations() {
    mkdir overheard
    cp "$BUILD/passtime" overheard
    printf '#!/bin/bash\ntee %q | %q | tee %q\n' "$PWD/overheard/to_agent" "$BUILD/passtime-agent" \
        "$PWD/overheard/to_host" >overheard/passtime-agent
    chmod +x overheard/passtime-agent
    local app=(passtime-testapp semaphore --headless) name kind=0
    for name in frame live system; do
        printf %d $((kind++)) >"seeds/to_host/$name"
    done
    overhear frame frame --loops 1 --frame 2 -o frame.passtime -- "${app[@]}"
    overhear frame explain --relaunch --stage 0 --rounds 3 frame.passtime
    passtime draws --relaunch --stage 0 frame.passtime >out 2>err </dev/null
    overhear frame shaders --relaunch -o shaders frame.passtime
    overhear frame shaders --relaunch --source --statistics frame.passtime
    overhear frame export --relaunch --to png --stage 0 --draw 1 frame.passtime
    overhear frame export --relaunch --to png --stage 0 --image overdraw frame.passtime
    ! has_gfxreconstruct || overhear frame export --to gfxr frame.passtime
    overhear live live -o live.passtime -- passtime-sample --headless --size 32x32 --frames 12 \
        --sleep 9=60 --compile 9=1 --upload 9=2
    overhear system system -o system.passtime -- "${app[@]}" --frames 3
}

# After make_seeds. It takes a few seconds more.
make_validation_seed() (
    unset PASSTIME_NO_VALIDATE
    printf 3 >seeds/to_host/validated
    overhear validated frame --loops 1 --frame 2 -- passtime-testapp semaphore --headless
)

make_captures() {
    local codec
    for codec in LZ4 ZLIB ZSTD NONE; do
        VK_INSTANCE_LAYERS=VK_LAYER_LUNARG_gfxreconstruct GFXRECON_CAPTURE_FILE_TIMESTAMP=false \
            GFXRECON_CAPTURE_COMPRESSION_TYPE=$codec GFXRECON_CAPTURE_FILE=seeds/gfxr/$codec.gfxr \
            passtime-testapp never-presents --headless --frames 2 >/dev/null
    done
    cp frame.gfxr seeds/gfxr
}

make_profiles() {
    local name file
    for name in drift failed hostile markup; do
        make-profile $name $name.passtime
    done
    for file in {frame,live,system,drift,failed,hostile,markup}.passtime; do
        fuzz-shrink "$file" >"seeds/profile/${file%.*}"
    done
    echo '{stages: {gbuffer: 1 s}, counters: {input_vertices: 1%}, picture: {channel_change: 9}}' \
        >limits.yaml
    passtime diff drift.passtime drift.passtime --budget limits.yaml -o limits.passtime >out 2>err ||
        (($? == 4))
    fuzz-shrink limits.passtime >seeds/comparison/limits
    fuzz-shrink "$SOURCE/tests/saved/comparison.passtime" >seeds/comparison/shader
    cp live.passtime system.passtime seeds/container
    make-profile empty seeds/container/empty.passtime
}

make_texts() {
    printf %s "env A='b c' ./game -w \"x y\" z\\ " >seeds/command/words
    printf %s 'cd game && ./run' >seeds/command/shell
    # shellcheck disable=SC2016
    printf '%s\n' 'out.spv: stdin ./old\ town/c\:\#1.glsl ./$$5.glsl' >seeds/depfile/escapes
    cp "$SOURCE"/tests/fuzz/seeds/*.fdinfo seeds/fdinfo
    cp "$SOURCE"/tests/fuzz/seeds/*.yaml "$SOURCE"/config/{config,keys,counter_sets}.yaml seeds/yaml
    awk '/^```/ { file = $0 == "```yaml" ? "seeds/yaml/manual" NR : ""; next }
        file { print >file }' "$SOURCE"/docs/*.md
}

encode_trace() {
    protoc-c --encode=Trace -I "$SOURCE/tests/fuzz/seeds" -I "$SOURCE/src/android" trace.proto
}

make_imports() {
    local own=$SOURCE/tests/fuzz/seeds deflated
    cp "$own"/*.gfxinfo seeds/gfxinfo
    iconv -t UTF-16 "$own/table.gfxinfo" >seeds/gfxinfo/utf-16
    printf '%b\n' 'RequestedLayerState{1f SurfaceView[a.b/.C](BLAST)#2 z=1}' a.b/.C#3 16666666 \
        '0\t0\t0' '5\t20\t9' '25\t40\t30' '\f\f\f\f25\t40\t30' '45\t60\t50' '\f80\t90\t85' >seeds/surfaces/view
    # The head of a ring, and one window that has hung since its first nanosecond.
    python3 -c 'import struct, sys
sys.stdout.buffer.write(struct.pack("<IBB24xI", 0, 28, 0, 1) + struct.pack("<IBB", 216, 128, 2) + bytes(96)
                        + struct.pack("<6IQ", 1, 0, 0, 1, 0, 0, 1))' >seeds/ring/hang
    encode_trace <"$own/trace.textproto" >seeds/perfetto/plain
    gzip <seeds/perfetto/plain >seeds/perfetto/gzipped
    deflated=$(python3 -c 'import sys, zlib; print(zlib.compress(sys.stdin.buffer.read()).hex())' \
        <seeds/perfetto/plain | sed 's/../\\x&/g')
    encode_trace <<<"packet { deflated: \"$deflated\" }" >seeds/perfetto/deflated
}

word() {
    printf %b "$(printf '\\x%02x' $(($1 & 255)) $(($1 >> 8 & 255)) $(($1 >> 16 & 255)) $(($1 >> 24 & 255)))"
}

# adb_message COMMAND ARG0 ARG1 PAYLOAD, the last with escapes.
adb_message() {
    local number
    printf %s "$1"
    for number in "$2" "$3" "$(printf %b "$4" | wc -c)" 0 $((~$(printf %s "$1" | od -An -tu4))); do
        word "$number"
    done
    printf %b "$4"
}

make_adb() {
    local framed='\01\02\0\0\0ok\02\01\0\0\0!\03\01\0\0\0\0' plain='ok\r\npasstime-status=0\r\n'
    local files='OKAYOKAYDATA\02\0\0\0abDONE\0\0\0\0|OKAYOKAYOKAY\0\0\0\0'
    local listed='OKAY001cphone:1 device model:Pixel_6'
    {
        printf 0 && adb_message AUTH 1 0 01234567890123456789 && adb_message AUTH 1 0 01234567890123456789
        adb_message CNXN 1 4096 device::features=cmd,shell_v2 && printf '|'
        adb_message OKAY 7 1 '' && adb_message WRTE 7 1 "$framed" && adb_message CLSE 7 1 ''
    } >seeds/adb/direct
    printf %b "1|$listed|OKAY0008shell_v2|OKAYOKAY$framed|$files" >seeds/adb/server
    printf %b "2|OKAY0000|OKAY0002ok|$listed|$listed|OKAY0000|OKAYOKAY$plain|$files" >seeds/adb/old
}

make_pictures() {
    local name
    for name in B8G8R8A8_SRGB R16G16_SFLOAT E5B9G9R9_UFLOAT_PACK32 X8_D24_UNORM_PACK32 R64_SINT; do
        printf '%s\n%s' $name 0123456789abcdefABCDEFGH >seeds/texels/$name
    done
    glslangValidator --quiet -V "$SOURCE/tests/app/shaders/quad.frag" -o seeds/counting_shader/quad
    glslangValidator --quiet -V "$SOURCE/shaders/sample/shadow.frag" -o seeds/counting_shader/shadow
}

make_spirv() {
    local option
    for option in g g0 gVS; do
        glslangValidator --quiet -V "-$option" "$SOURCE/tests/app/shaders/gradient.frag" \
            -o "seeds/spirv/$option.spv"
    done
    glslangValidator --quiet -V "$SOURCE/tests/unit/uses.comp" -o seeds/reflection/uses.spv
    cp seeds/spirv/g.spv seeds/reflection
}

make_seeds() {
    local target
    for target in $(fuzz-replay); do
        mkdir -p "seeds/$target"
    done
    make_conversations
    printf '\x93\x02\xa5state\x91\x81\xa8times_ns\x92\x10\x11' >seeds/state/calibration
    ! has_gfxreconstruct || make_captures
    make_profiles
    make_texts
    make_imports
    make_adb
    make_pictures
    make_spirv
}
