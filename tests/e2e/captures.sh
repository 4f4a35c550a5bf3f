# Captures made without passtime, in each compression, long, and damaged.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
needs_program gfxrecon-replay
start_display

# capture NAME FRAMES COMPRESSION
capture() {
    DISPLAY=$own_display VK_INSTANCE_LAYERS=VK_LAYER_LUNARG_gfxreconstruct \
        GFXRECON_CAPTURE_FILE=made.gfxr GFXRECON_CAPTURE_FRAMES=$2 \
        GFXRECON_CAPTURE_COMPRESSION_TYPE=$3 vkcube --c 8 >/dev/null
    mv made*.gfxr "$1.gfxr"
}

for compression in NONE LZ4 ZLIB ZSTD; do
    capture "$compression" 5 "$compression"
    profile "$compression" --capture "$compression.gfxr"
    expect "$compression" '[.frame.number, counter("input_vertices").mean]' '[5, 36]'
done

# The cube turns the same way in every run, so the picture tells which frame was taken.
fifth=$(jq .frame.picture.hash LZ4.json)
capture whole "" LZ4
capture "part of it" 3-6 LZ4
for name in whole "part of it"; do
    profile "$name" --capture "$name.gfxr" --frame 5
    expect "$name" '[.frame.picture.hash, (.stages | length)]' "[$fifth, 1]"
done
profile last --capture "part of it.gfxr"
expect last "[.frame.number, .frame.picture.hash == $fifth]" '[6, false]'
run 1 frame --capture "part of it.gfxr" --frame 2
says "no frame 2" "--frame can be 3 to 6"

head -c 3000 LZ4.gfxr >cut.gfxr
: >empty.gfxr
echo "not a capture at all" >text.gfxr
refuses() {
    run 1 frame --capture "$1"
    says "$1" "${@:2}"
}
refuses cut.gfxr "damaged or cut off" "capture or copy it again"
refuses empty.gfxr "is empty"
refuses text.gfxr "not a GFXReconstruct capture"
refuses missing.gfxr "No such file" "check the path"

# Whole blocks with ruined contents get as far as the replayer.
cp LZ4.gfxr ruined.gfxr
offset=$(grep -obUaF vkcube ruined.gfxr | sed -n '$s/:.*//p')
head -c 48 /dev/zero | tr '\0' '\377' | dd of=ruined.gfxr bs=1 seek="$offset" conv=notrunc status=none
run 1 frame --capture ruined.gfxr
says "GFXReconstruct said" "decompression failed"

# with_block NAME BYTES: a copy with one more block after the file's header.
with_block() {
    { head -c 24 NONE.gfxr && printf '%b' "$2" && tail -c +25 NONE.gfxr; } >"$1.gfxr"
    profile "$1" --capture "$1.gfxr"
    expect "$1" '[.frame.sound, warns("may lack work")]' '[false, true]'
}
with_block unknown-block '\x04\0\0\0\0\0\0\0\x63\0\0\0\0\0\0\0'
with_block unknown-call '\x0c\0\0\0\0\0\0\0\x04\0\0\0\xff\x1f\x01\0\x01\0\0\0\0\0\0\0'

# GFXReconstruct garbles Zink's vkCmdDrawMultiEXT once it has two draws, so give one of them two.
DISPLAY=$own_display VK_INSTANCE_LAYERS=VK_LAYER_LUNARG_gfxreconstruct GFXRECON_CAPTURE_FRAMES=3 \
    GFXRECON_CAPTURE_FILE=made.gfxr GFXRECON_CAPTURE_COMPRESSION_TYPE=NONE GALLIUM_DRIVER=zink \
    MESA_LOADER_DRIVER_OVERRIDE=zink LIBGL_ALWAYS_SOFTWARE=1 \
    stdbuf -oL glmark2 -b build --run-forever >multi.log &
check "glmark2's frame is captured" eventually grep -qs "Finished recording" multi.log
kill -KILL $!
ends_with 137 $!
mv made*.gfxr multi.gfxr
offset=$(LC_ALL=C grep -obUaP '\x04\0\0\0\x42\x12\x01\0' multi.gfxr | LC_ALL=C sed -n '$s/:.*//p')
printf '\2' | dd of=multi.gfxr bs=1 seek=$((offset + 24)) conv=notrunc status=none
run 1 frame --capture multi.gfxr
says "ignored the stride of vkCmdDrawMultiEXT"
