# `passtime validate -- APP`, with the real validation layer.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# The app has a messenger of its own, and repeats one error far past the layer's usual limit.
run 1 validate --format json -- passtime-testapp invalid --headless --frames 60
cp out invalid.json
expect invalid '[.complete, .frames, .errors, [.messages[] | select(.severity == "error") | [.id, .count]]]' \
    '[true, 60, 121, [["VUID-vkCmdSetLineWidth-lineWidth-00788", 120], ["VUID-vkCmdSetScissor-x-00595", 1]]]'

# An app that runs on may draw some more frames before it is stopped.
run 1 validate --format json -- passtime-testapp invalid --headless
cp out endless.json
expect endless '[.complete, .frames >= 60]' '[true, true]'

run 0 validate -- vkcube --c 5
check "a valid app has no errors" grep -q "^0 errors and .* in 5 frames" out
run 1 validate -- passtime-testapp crash --headless
says "crashed with signal 11" "after 4 frames"
run 1 validate -- true
says "never used Vulkan"
run 1 validate -- env VK_INSTANCE_LAYERS=VK_LAYER_PASSTIME_profiler passtime-sample --headless
says "did not load" "vulkan-validationlayers"
check "an app that was not checked is not called clean" test ! -s out

# The script outlives its Vulkan child.
passtime validate -- sh -c 'passtime-testapp invalid --headless --frames 1; touch ran; sleep 600' \
    >out 2>err &
eventually test -e ran
kill -INT $!
ends_with 1 $!
check "Ctrl-C still gives the summary" grep -q "2 times: VUID-vkCmdSetLineWidth" out
check "no process or temporary file is left" is_tidy
