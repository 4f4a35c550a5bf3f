# The sample's OpenGL mode, on Zink and, where PASSTIME_TEST_ANGLE names a build, on ANGLE.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

triangle() {
    profile "$1" --sample --gl "$2" --frame 3
    expect "$1" '[.stages[] | select(.kind == "render") | [.draws, .counters.input_vertices.mean]]' \
        '[[1, 3]]'
    # 480 by 270 pixels, halved.
    expect "$1" '[counter("samples_passed").mean, .frame.drift]' '[64800, false]'
}

triangle zink zink
if [[ -n ${PASSTIME_TEST_ANGLE:-} ]]; then
    triangle angle "angle:$PASSTIME_TEST_ANGLE"
else
    echo "skipped: PASSTIME_TEST_ANGLE is not set"
fi

run 1 frame --sample --gl angle
says "angle:FOLDER"
run 1 frame --sample --gl angle:nowhere
says "no ANGLE build in" libEGL.so
mkdir other
touch other/libEGL.so other/libGLESv2.so
run 1 frame --sample --gl angle:other
says "is not ANGLE's"
touch other/libEGL.so.1
run 1 frame --sample --gl zink --env LD_LIBRARY_PATH="$work/other"
says "apt install libegl1"
check "no process or temporary file is left" is_tidy
