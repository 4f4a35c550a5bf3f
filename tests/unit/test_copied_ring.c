/* From the ring of an app on a phone, in pieces, to a trace. Both clocks are made up. */
#include "agent/layer/live/ring_news.h"
#include "agent/live/copied_ring.h"
#include "agent/live/reader.h"
#include "base/clock.h"
#include "model/trace.h"
#include "tests/support/unit.h"
#include "wire/rpc.h"

#include <limits.h>
#include <string.h>

#define LEAD_NS (5000 * PT_SECOND) /* of our clock over the phone's */

static struct pt_live_ring ring;
static struct pt_ring_news news;
static struct pt_live_reader *live;
static struct pt_trace trace;
static uint64_t phone_ns, events;

static void add(__attribute__((unused)) void *context, const struct pt_record *record)
{
    struct pt_error err;
    if (record->type == PT_RECORD_RING_PIECE)
        REQUIRE(pt_copied_ring_take(&record->as.ring_piece, phone_ns + LEAD_NS, &err));
    for (size_t i = 0; record->type == PT_RECORD_EVENTS && i < record->as.events.names.count; i++)
        assert_int_equal(record->as.events.names.items[i], events++);
    REQUIRE(pt_trace_add(&trace, (struct pt_record *)record, &err));
}

static void receive(void *context, const struct pt_record *record)
{
    struct pt_reader reader = {0};
    pt_bytes packed = {0};
    struct pt_error err;
    REQUIRE(pt_pack_record(&packed, record) &&
            pt_reader_feed_records(&reader, packed.items, packed.count, add, context, &err));
    REQUIRE(record->type != PT_RECORD_RING_PIECE || packed.count <= PIPE_BUF);
    PT_VEC_FREE(&packed);
    pt_reader_free(&reader);
}

/* The reader may look between any two pieces. */
static void send_piece(const struct pt_record *record)
{
    receive(NULL, record);
    pt_live_reader_flush(live, phone_ns + LEAD_NS);
}

/* Frames of 1 ms, with five events each. One gets its number as its GPU time, two frames later. */
static void present(uint32_t frames)
{
    for (uint32_t i = 0; i < frames; i++) {
        ring.windows->since_ns = phone_ns += PT_MS;
        ring.frames[ring.frame_count++ % PT_RING_FRAMES] =
            (struct pt_ring_frame){0, ++ring.windows->frames, phone_ns, .parts_ns = {PT_MS}};
        if (ring.frame_count > 2) {
            struct pt_ring_frame *frame = &ring.frames[ring.timed_count++ % PT_RING_FRAMES];
            frame->gpu_ns = frame->number;
        }
        for (int k = 0; k < 5; k++, ring.event_count++)
            ring.events[ring.event_count % PT_RING_EVENTS].name = (uint32_t)ring.event_count;
    }
}

static const struct pt_window_bars *after(uint64_t duration_ms)
{
    pt_ring_news_send(&news, phone_ns += duration_ms * PT_MS);
    return trace.windows.items[0];
}

static int set_up(__attribute__((unused)) void **state)
{
    struct pt_error err;
    memset(&ring, 0, sizeof ring);
    memset(&news, 0, sizeof news);
    memset(&trace, 0, sizeof trace);
    news.ring = &ring;
    news.send = send_piece;
    ring.window_count = ring.windows->number = ring.windows->swapchains = 1;
    phone_ns = PT_SECOND;
    events = 0;
    live = pt_live_reader_open(
        &(struct pt_live_reader_setup){"", .send = receive, .source = &pt_copied_rings}, &err);
    return !live;
}

static int tear_down(__attribute__((unused)) void **state)
{
    pt_live_reader_close(live);
    pt_copied_ring_drop();
    pt_trace_free(&trace);
    return 0;
}

TEST(each_frame_and_event_comes_once_however_they_are_cut)
{
    uint64_t seed = 1;
    while (ring.frame_count < 3 * (uint64_t)PT_RING_FRAMES) {
        present(1 + random_below(&seed, random_below(&seed, 20) ? 9 : 5000));
        after(0);
    }
    const struct pt_window_bars *window = after(0);
    REQUIRE(window->totals.frames == ring.frame_count && !window->totals.lost);
    REQUIRE(window->totals.gpu_frames == ring.timed_count && events == ring.event_count);
    for (size_t i = 0; i < ring.timed_count; i++)
        REQUIRE(window->bars.items[i].gpu_ns == (float)(i + 1));
}

TEST(a_silent_link_is_no_hang_but_a_silent_app_is)
{
    present(10);
    const struct pt_window_bars *window = after(0);
    pt_live_reader_flush(live, phone_ns + LEAD_NS + 9 * PT_SECOND);
    REQUIRE(!pt_window_unfinished(window));
    REQUIRE(pt_window_unfinished(after(2000))->time_ns == 2e9);
}

TEST(a_hold_ends_on_the_clock_of_the_phone)
{
    present(2);
    pt_live_reader_set_held(live, true, phone_ns + LEAD_NS);
    REQUIRE(!pt_window_unfinished(after(5000)));
    pt_live_reader_set_held(live, false, phone_ns + LEAD_NS);
    REQUIRE(pt_window_unfinished(after(1000))->time_ns == 1e9);
}

TEST(frames_that_were_overwritten_before_they_went_are_lost)
{
    present(PT_RING_FRAMES + 100);
    ring.event_count = 0;
    const struct pt_bar_totals *totals = &after(0)->totals;
    REQUIRE(totals->lost == 101 && totals->frames + totals->lost == ring.frame_count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(each_frame_and_event_comes_once_however_they_are_cut,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_silent_link_is_no_hang_but_a_silent_app_is, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_hold_ends_on_the_clock_of_the_phone, set_up, tear_down),
        cmocka_unit_test_setup_teardown(frames_that_were_overwritten_before_they_went_are_lost,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
