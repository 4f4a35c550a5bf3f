/* From the layer's shared memory to a trace, with a made-up clock. This process is the app. */
#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/live/courier.h"
#include "agent/layer/live/ring.h"
#include "agent/live/reader.h"
#include "agent/live/shared_rings.h"
#include "base/clock.h"
#include "base/file.h"
#include "model/trace.h"
#include "tests/support/unit.h"
#include "wire/rpc.h"

static char folder[] = "/tmp/passtime-live-XXXXXX";
static struct pt_live_reader *live;
static struct pt_trace trace;
static uint64_t now_ns = PT_SECOND;

const struct pt_setup *pt_setup(void)
{
    static struct pt_path fifo;
    static const struct pt_setup setup = {.records = fifo.text, .listener = ""};
    fifo = pt_path_of("%s/records", folder);
    return &setup;
}

bool pt_courier_start(__attribute__((unused)) const struct pt_live_ring *ring, struct pt_error *err)
{
    return PT_FAIL(err, "the ring is to be shared");
}

void pt_courier_await(void)
{
}

bool pt_output_send(const struct pt_record *record)
{
    fail_msg("%s", record->as.remark.text);
    return false;
}

static void add(__attribute__((unused)) void *context, const struct pt_record *record)
{
    struct pt_error err;
    REQUIRE(pt_trace_add(&trace, (struct pt_record *)record, &err));
}

/* Through the wire, since a trace keeps parts of a record. */
static void receive(void *context, const struct pt_record *record)
{
    struct pt_reader reader = {0};
    pt_bytes packed = {0};
    struct pt_error err;
    REQUIRE(pt_pack_record(&packed, record) &&
            pt_reader_feed_records(&reader, packed.items, packed.count, add, context, &err));
    PT_VEC_FREE(&packed);
    pt_reader_free(&reader);
}

/* Frames of 1 ms. Each but the last has its GPU time. */
static void present(uint32_t frames)
{
    struct pt_live_ring *ring = pt_live_ring;
    for (uint32_t i = 0; i < frames; i++) {
        ring->timed_count = ring->frame_count;
        ring->windows->since_ns = now_ns += PT_MS;
        ring->frames[ring->frame_count++ % PT_RING_FRAMES] =
            (struct pt_ring_frame){0, ++ring->windows->frames, now_ns, {PT_MS}, .gpu_ns = 7};
    }
}

static const struct pt_window_bars *after(uint64_t duration_ms)
{
    pt_live_reader_read(live, now_ns += duration_ms * PT_MS);
    return trace.windows.items[0];
}

static int set_up(__attribute__((unused)) void **state)
{
    struct pt_error err;
    REQUIRE(mkdtemp(folder));
    static struct pt_ring_source source;
    source = pt_shared_rings;
    source.stalls = NULL;
    live = pt_live_reader_open(
        &(struct pt_live_reader_setup){folder, .send = receive, .source = &source}, &err);
    REQUIRE(live && pt_live_ring_open());
    pt_live_ring->window_count = pt_live_ring->windows->number = 1;
    pt_live_ring->windows->swapchains = 1;
    return 0;
}

static int tear_down(__attribute__((unused)) void **state)
{
    pt_live_reader_close(live);
    pt_trace_free(&trace);
    pt_folder_remove(folder);
    return 0;
}

TEST(a_hang_grows_and_then_gives_way_to_its_frame)
{
    present(10);
    const struct pt_window_bars *window = after(2000);
    REQUIRE(window->totals.frames == 11 && window->totals.gpu_frames == 9);
    REQUIRE(pt_window_unfinished(window)->time_ns == 2e9 && window->totals.over_budget == 1);
    REQUIRE(pt_window_unfinished(after(1000))->time_ns == 3e9 && window->totals.frames == 11);
    present(2);
    REQUIRE(!pt_window_unfinished(after(50)) && window->totals.over_budget == 0);
    REQUIRE(window->totals.frames == 11 && window->totals.gpu_frames == 11);
}

TEST(a_hold_is_no_hang)
{
    present(2);
    pt_live_reader_set_held(live, true, now_ns);
    REQUIRE(!pt_window_unfinished(after(5000)));
    pt_live_reader_set_held(live, false, now_ns);
    REQUIRE(!pt_window_unfinished(after(50)));
    REQUIRE(pt_window_unfinished(after(950))->time_ns == 1e9);
}

TEST(frames_that_were_overwritten_are_counted_as_lost)
{
    present(PT_RING_FRAMES + 100);
    const struct pt_bar_totals *totals = &after(200)->totals;
    REQUIRE(totals->lost >= 100 && totals->lost <= 102);
    REQUIRE(totals->frames + totals->lost == pt_live_ring->windows->frames + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hang_grows_and_then_gives_way_to_its_frame),
        cmocka_unit_test(a_hold_is_no_hang),
        cmocka_unit_test(frames_that_were_overwritten_are_counted_as_lost),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
