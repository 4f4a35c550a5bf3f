# A Vulkan SDK without its setup-env.sh, and replays that cannot work. The SDK is laid out as
# LunarG's, and holds this machine's GFXReconstruct.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
# shellcheck source=tests/support/sshd.sh
source "$SOURCE/tests/support/sshd.sh"
needs_program gfxrecon-replay
manifest=/usr/share/vulkan/explicit_layer.d/VkLayer_gfxreconstruct.json
library=$(compgen -G '/usr/lib/*/libVkLayer_gfxreconstruct.so') || exit 77
export HOME=$work

# make_sdk FOLDER [MANIFESTS]: each of its replays leaves FOLDER in the file `replayed`.
make_sdk() {
    local prefix
    prefix=$1/$(uname -m)
    install -D "$library" "$prefix/lib/${library##*/}"
    sed -E 's|("library_path": *")[^"]*/|\1|' "$manifest" |
        install -D /dev/stdin "$prefix/${2:-share}/vulkan/explicit_layer.d/${manifest##*/}"
    printf '#!/bin/bash\necho %q >%q\nexec %q "$@"\n' "$1" "$work/replayed" "$replayer" |
        install -D /dev/stdin "$prefix/bin/gfxrecon-replay"
}

# uses FOLDER ARGS...: that SDK makes the capture, and replays it.
uses() {
    rm -f replayed loaded.* sdk.passtime
    profile sdk --frame 3 --env LD_DEBUG=files --env LD_DEBUG_OUTPUT="$work/loaded" "${@:2}" -- \
        "$BUILD/tests/bin/passtime-testapp" semaphore --headless
    check "the capture layer is loaded through the agent's link" \
        grep -q "init: .*/passtime/work-.*/${library##*/}" loaded.*
    expect sdk '.capture.frame' 3
    profile again --force --capture "$(capture_of sdk)" "${@:2}"
    expect again 'counter("input_vertices").mean' 18
    check "the replayer is that of $1" test "$(cat replayed)" = "$1"
}

make_sdk "$work/VulkanSDK/1.4.99.0"
make_sdk "$work/vulkan/1.4.357.0"
mkdir "$work/vulkan/1.5.0.0"
make_sdk "$work/it's named" etc
make_sdk "$work/configured"
echo "devices: {local: {address: local, gfxreconstruct: $work/configured}}" >configured.yaml
named="$work/it's named/$(uname -m)"

VULKAN_SDK=$named uses "$work/it's named"
VULKAN_SDK=$named uses "$work/configured" --config configured.yaml
hide_gfxreconstruct
uses "$work/vulkan/1.4.357.0"

start_sshd
background+=("$sshd_pid")
make_sdk "$lab/VulkanSDK/1.4.357.0"
sed -i "1i export PATH=$work/without${replayer%/*}" ssh/login
uses "$lab/VulkanSDK/1.4.357.0" -d ssh:lab

# ---- Captures of a newer GFXReconstruct ----
test_case semaphore
# with_blocks KIND FILE: writes that capture there, with blocks of a newer one at its start.
with_blocks() {
    python3 - "$(capture_of semaphore)" "$@" <<'END'
import struct, sys
def block(kind, body): return struct.pack("<QI", len(body), kind) + body
text = b'{"vulkan-version": "1.4.357"}'
blocks = {
    "asset": block(3, struct.pack("<IQIqI", 0x10022, 1, 0, 0, 9) + b"game.gfxa"),
    "call": block(5, struct.pack("<IIQ", 2, 9, len(text)) + b"operation" + text)
    + block(4, struct.pack("<IQQ", 0x11FFF, 1, 0)),
}
old = open(sys.argv[1], "rb").read()
start = 16 + 8 * struct.unpack_from("<I", old, 12)[0]
open(sys.argv[3], "wb").write(old[:start] + blocks[sys.argv[2]] + old[start:])
END
}
wrap_replayer <<'END'
[[ $1 != --version ]] || exec echo "GFXReconstruct Version 1.0.5, Vulkan Header Version $HEADERS"
for word; do [[ $word != *.gfxr ]] || cat "${word%/*}"/*.gfxa >"$work/asset" 2>/dev/null; done
exec "$replayer" "$@"
END

with_blocks call newer.gfxr
HEADERS=1.3.296 profile older --capture newer.gfxr
expect older 'warns("older than the capture")' true
HEADERS=1.4.357 profile same --capture newer.gfxr
expect same 'warns("older than the capture")' false

with_blocks asset game.gfxr
run 1 frame --capture game.gfxr
says "needs its asset file game.gfxa beside it"
echo textures >game.gfxa
profile assets --capture game.gfxr
check "the replayer finds the asset file" cmp asset game.gfxa

# ---- A replay that fails says why, once ----
test_case own-queries
use_test_layer no-statistics,other-gpu
run 1 export own-queries.passtime --to png --stage 1 -o stage.png
says "GFXReconstruct said: API call vkCreateDevice" \
    "ran on another GPU or driver than the app did: on Other test GPU" "not on llvmpipe"
check "the reason is not repeated" test "$(grep -c VK_ERROR_FEATURE_NOT_PRESENT err)" = 1
check "no process or temporary file is left" is_tidy
