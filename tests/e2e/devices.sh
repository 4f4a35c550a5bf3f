# Devices that lavapipe is not, through the test layer.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

test_case semaphore
semaphore=(--frame 3 -- passtime-testapp semaphore --headless)

use_test_layer queues,other-gpu
test_case two-queues
expect two-queues '[.stages[] | [.name, .queue]]' \
    '[["First", 0], ["Second", 1], ["Transfer", 2], ["Third", 0], ["Show", 0]]'
expect two-queues '[each("input_vertices"), each("compute_invocations")]' \
    '[[3, 0, 0, 9, 0], [0, 128, 0, 0, 0]]'
expect two-queues '[.frame.segments, all(.stages[]; .duration.mean > 0)]' '[1, true]'

# On a GPU the host runs ahead of the loops, which must still do the app's work.
use_test_layer queues,discrete-gpu
profile ahead --frame 3 -- passtime-testapp two-queues --headless
expect ahead '[each("input_vertices"), .frame.drift, all(.stages[]; .duration.mean > 0)]' \
    '[[3, 0, 0, 9, 0], false, true]'
profile ahead-restored --frame 3 -- passtime-testapp drift-indirect --headless
expect ahead-restored '.frame | [.restored, .drift, .picture.after_looping]' '[true, false, "same"]'

use_test_layer counters
test_case unlabelled
expect unlabelled '[each("hw_test_draws"), each("hw_test_dispatches"), each("hw_test_busy")]' \
    '[[1, 1, 2, 0, 0], [0, 0, 0, 1, 0], [80, 80, 80, 20, 20]]'
expect unlabelled '[counter("hw_test_draws", "hw_test_buffer_draws") | .name, .type, .mean, .margin]' \
    '["Test draws", "sum", 4, 0, "Test buffer draws", "sum", 4, 0]'
expect unlabelled '([.stages[] | .duration.mean * .counters.hw_test_busy.mean] | add) /
    ([.stages[].duration.mean] | add) - counter("hw_test_busy").mean | fabs < 0.1' true
test_case secondaries
expect secondaries '[each("hw_test_draws"), counter("hw_test_draws").partial]' \
    '[[null, 4, 0, 0], true]'

use_test_layer no-statistics
profile no-statistics "${semaphore[@]}"
expect no-statistics 'counter("input_vertices") | [.mean, .absent_because]' \
    '[null, "the driver has no pipeline statistics"]'
expect no-statistics 'counter("samples_passed").mean' 393216

use_test_layer no-timestamps
profile no-timestamps "${semaphore[@]}"
expect no-timestamps '[.frame.total.mean, .stages[0].duration.mean, warns("no timestamps")]' \
    '[null, null, true]'

# Its counter wraps in every loop. After a missed wrap, a stage would end before it began.
use_test_layer wrap
test_case cheap-after-costly
expect cheap-after-costly '[warns("no time"), (.frame.total.mean | 0 < . and . < 3e10)]' '[false, true]'
# Two stamps from before the loop give no time to the stages that they start or end.
PASSTIME_TEST_SETBACK=1 profile setback --frame 3 -- passtime-testapp cheap-after-costly --headless
expect setback '[warns("no time"), [.stages[:5][].duration.mean | type]]' \
    '[true, ["number", "null", "null", "null", "number"]]'

needs_program gfxrecon-replay
use_test_layer other-gpu
profile other-gpu --capture "$(capture_of semaphore)"
expect other-gpu '[warns("another GPU"), counter("input_vertices").mean]' '[true, 18]'
expect other-gpu '.frame | 0 < .active.mean and .active.mean < .total.mean' true
