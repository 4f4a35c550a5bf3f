# The running app's thumbnail, with the validation layer below ours checking synchronisation.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
cd "$work"

# Under a sanitizer the validation layer takes minutes.
[[ ${PASSTIME_SANITIZER:-} ]] || layers=VK_LAYER_KHRONOS_validation
export VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
checked=(sh -c 'VK_LOADER_DEBUG=layer exec "$@" >app.log 2>&1' sh)
is_valid() {
    [[ ${layers:-} ]] || return 0
    grep -q 'Insert instance layer "VK_LAYER_KHRONOS_validation' app.log || fail "no validation"
    ! grep -a 'Validation Error' app.log || fail "the validation layer reports an error"
}
start() {
    launch 100 30 env -C "$work" NO_COLOR=1 ${layers:+"VK_INSTANCE_LAYERS=$layers"} "$passtime" "$@"
}
backdrop='\.{16}$' # vkcube's dark grey

# A real swapchain, before and after a frame is held.
start frame --manual --no-capture --loops 2 -o manual.passtime -- "${checked[@]}" vkcube
see "$backdrop"
see '\.{4}[-:=+*#]{4}.*\.{4}$'
first=$(screen | tail -n 20)
has_turned() { [[ $(screen | tail -n 20) != "$first" ]]; }
eventually has_turned
keys c
see '1 taken +frame'
first=$(screen | tail -n 20)
eventually has_turned
is_valid

# The layer's own swapchain. Nothing of the picture is saved.
start live -o headless.passtime -- "${checked[@]}" "$BUILD/passtime-sample" --headless --size 96x48
see '^.{70,} [-.:=+*#%@]{14,}$'
keys q
see_restored 0
is_valid
! gzip -dcf headless.passtime | grep -aq preview || fail "a thumbnail was saved"

layers=""
for format in srgb half ten; do
    launch 80 24 env -u COLORTERM "$passtime" frame --manual --no-capture -- "$BUILD/tests/bin/passtime-orange" $format
    see '[34]8;(5;208|2;255;128;0)m' -e
done
start live -o hdr.passtime -- "$BUILD/tests/bin/passtime-orange" hdr10
see 'No thumbnail: passtime'
see 'colour space'

start live --no-thumbnails --duration 600 -o off.passtime -- vkcube
see 'recording 0:0[2-9]'
lacks '\.{8}' || fail "--no-thumbnails shows one"

# Swapchains come and go, and their windows' graphs are used again.
start live -o popups.passtime -- "$BUILD/tests/bin/passtime-cases" popups 1000
patience=120 see 'ended 0:'
see 'Frames +[0-9]+ +1000'
lacks 'Window [0-9]+ of ([4-9]|[0-9]{2})' || fail "closed windows pile up"
