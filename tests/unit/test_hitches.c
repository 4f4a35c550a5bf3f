/* The causes of made-up slow frames, and what is kept of them. */
#include "base/clock.h"
#include "report/hitches.h"
#include "tests/support/unit.h"
#include "wire/rpc.h"

#include <string.h>

#define MS(n) ((uint64_t)(n)*PT_MS)
#define LIST(type, ...)                                                                            \
    {                                                                                              \
        (type[]){__VA_ARGS__}, PT_COUNT(((type[]){__VA_ARGS__})), 0                                \
    }

enum {
    PID = 7,
    SHADOW = 1,
};

/* In milliseconds. */
struct frame {
    uint64_t app, compile, upload, wait, gpu;
};

static const struct frame ordinary = {.app = 4, .wait = 6, .gpu = 5};
static struct pt_trace trace;

static void take(void *context, const struct pt_record *record)
{
    struct pt_error err;
    REQUIRE(pt_trace_add(context, (struct pt_record *)record, &err));
}

/* Through the wire, since a trace keeps parts of a record. */
static void add(const struct pt_record *record)
{
    struct pt_reader reader = {0};
    pt_bytes packed = {0};
    struct pt_error err;
    REQUIRE(pt_pack_record(&packed, record) &&
            pt_reader_feed_records(&reader, packed.items, packed.count, take, &trace, &err));
    PT_VEC_FREE(&packed);
    pt_reader_free(&reader);
}

static void present(struct frame frame)
{
    uint64_t parts_ns[] = {MS(frame.app), MS(frame.compile), MS(frame.upload), MS(frame.wait)};
    uint64_t end_ns = trace.last_ns + MS(frame.app + frame.compile + frame.upload + frame.wait);
    uint64_t gpu_ns = MS(frame.gpu);
    add(PT_RECORD(BARS, .bars = {1,
                                 (uint32_t)trace.windows.items[0]->totals.frames + 1,
                                 {&end_ns, 1, 1},
                                 {parts_ns, 4, 4},
                                 .gpu_ns = {&gpu_ns, 1, 1}}));
}

static void begin(size_t most_bars)
{
    pt_trace_free(&trace);
    trace = (struct pt_trace){.most_bars = most_bars};
    add(PT_RECORD(WINDOW,
                  .window = {1, "", LIST(char *, "app", "compile", "upload", "wait"), .pid = PID}));
    add(PT_RECORD(NAME, .name = {SHADOW, "Shadow"}));
    for (int i = 0; i < 20; i++)
        present(ordinary);
}

static void after_ordinary(struct frame frame)
{
    begin(0);
    present(frame);
}

/* These two tell of the last frame. */
static void see(struct pt_slow_frame seen)
{
    seen.end_ns = trace.last_ns;
    seen.time_ns = (uint64_t)PT_LAST(&trace.windows.items[0]->bars)->time_ns;
    add(PT_RECORD(SLOW_FRAME, .slow_frame = seen));
}

static void stall(uint32_t pid, uint64_t running, uint64_t queued, uint64_t asleep, double share)
{
    struct pt_stalled_thread thread = {
        .presents = true,
        .running_ns = MS(running),
        .queued_ns = MS(queued),
        .asleep_ns = MS(asleep),
        .usual_running_ns = MS(4),
        .running = {LIST(char *, "think"), .samples = 9, .share = share},
        .asleep = {LIST(char *, "load_level"), .samples = 9, .share = share}};
    add(PT_RECORD(STALL, .stall = {pid, trace.last_ns - MS(running + queued + asleep),
                                   trace.last_ns, .threads = {&thread, 1, 1}}));
}

static void says(const char *wanted)
{
    const struct pt_window_bars *window = trace.windows.items[0];
    const struct pt_hitch hitch = pt_hitch_of(&trace, window, window->bars.count - 1);
    assert_string_equal(pt_say_hitch(&trace, &window->window, &hitch, true).text, wanted);
}

static void see_pipelines(bool background, uint64_t time_ms, uint64_t before_end_ms)
{
    struct pt_creations made = {PT_OBJECT_PIPELINE,
                                background,
                                3,
                                .time_ns = MS(time_ms),
                                .end_ns = trace.last_ns - MS(before_end_ms),
                                .names = LIST(char *, "water", "foam", "spray")};
    see((struct pt_slow_frame){.creations = {&made, 1, 1}});
}

TEST(a_compile_is_blamed_only_if_it_held_the_frame_up)
{
    after_ordinary((struct frame){4, 280, 0, 6, 5});
    see_pipelines(false, 280, 8);
    says("280 ms more than usual: 3 pipelines were created (water, foam, spray).");
    after_ordinary((struct frame){204, 0, 0, 6, 5});
    stall(PID, 4, 0, 206, 1);
    see_pipelines(true, 199, 8);
    says("200 ms more than usual: asleep for 200 ms in load_level until 3 pipelines were created "
         "in the background (water, foam, spray).");
    after_ordinary((struct frame){204, 0, 0, 6, 5});
    stall(PID, 4, 0, 206, 1);
    see_pipelines(true, 170, 40);
    says("200 ms more than usual: asleep for 200 ms in load_level. Meanwhile, 3 pipelines were "
         "created in the background (water, foam, spray).");
    after_ordinary(ordinary);
    see_pipelines(true, 10, 0);
    says("An ordinary frame: the median around it is 10.0 ms.");
}

TEST(an_upload_must_be_large_enough)
{
    after_ordinary((struct frame){104, 0, 0, 6, 5});
    see((struct pt_slow_frame){.uploaded_bytes = 41000000});
    says("100 ms more than usual: 41 MB were uploaded; app grew by 100 ms.");
    after_ordinary((struct frame){104, 0, 0, 6, 5});
    see((struct pt_slow_frame){.uploaded_bytes = 2000000});
    says("100 ms more than usual: app grew by 100 ms; the cause is not known.");
    after_ordinary((struct frame){104, 0, 0, 6, 5});
    see((struct pt_slow_frame){.uploaded_bytes = 41000000, .usual_uploaded_bytes = 30000000});
    says("100 ms more than usual: app grew by 100 ms; the cause is not known.");
}

TEST(a_pass_is_blamed_on_the_frame_that_waited_for_it)
{
    struct pt_slow_pass shadow = {SHADOW, MS(45), MS(5)};
    struct pt_slow_frame seen = {.passes = {&shadow, 1, 1}};
    after_ordinary((struct frame){4, 0, 0, 46, 45});
    see(seen);
    says("40.0 ms more than usual: the pass Shadow took 9 times as long.");
    present((struct frame){4, 0, 0, 46, 5});
    says("40.0 ms more than usual: wait grew by 40.0 ms; the cause is not known.");
    after_ordinary((struct frame){4, 0, 0, 6, 45});
    see(seen);
    present((struct frame){4, 0, 0, 46, 5});
    says("40.0 ms more than usual: the pass Shadow of frame 21 took 9 times as long.");
    after_ordinary((struct frame){4, 0, 0, 46, 45});
    seen.cpu_ns = seen.usual_cpu_ns = MS(12);
    see(seen);
    REQUIRE(pt_hitch_of(&trace, trace.windows.items[0], 20).cause == PT_HITCH_UNKNOWN);
    after_ordinary((struct frame){4, 0, 0, 46, 45});
    seen.recent_ns = MS(39);
    see(seen);
    REQUIRE(pt_hitch_of(&trace, trace.windows.items[0], 20).cause == PT_HITCH_GPU);
    seen.recent_ns = 0;
    after_ordinary((struct frame){4, 20, 0, 6, 5});
    see_pipelines(false, 20, 0);
    present((struct frame){4, 0, 0, 46, 45});
    seen.cpu_ns = MS(60);
    see(seen);
    says("40.0 ms more than usual: the pass Shadow took 9 times as long. There were new pipelines, "
         "and a CPU driver compiles those at first use.");
}

TEST(the_kernel_tells_sleep_from_work_and_from_a_wait_for_a_core)
{
    static const struct {
        uint32_t pid;
        uint64_t running, queued, asleep;
        double share;
        const char *text;
    } cases[] = {
        {PID, 4, 0, 206, 1, "asleep for 200 ms in load_level"},
        {PID, 4, 0, 206, 0.3, "asleep for 200 ms"},
        {PID, 204, 0, 6, 1, "running for 200 ms in think"},
        {PID, 6, 198, 6, 1, "waiting 198 ms for a core"},
        {PID, 64, 140, 6, 1, "waiting 140 ms for a core, and running for 60.0 ms in think"},
        {PID + 1, 204, 0, 6, 1, "app grew by 200 ms; the cause is not known"},
    };
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        after_ordinary((struct frame){204, 0, 0, 6, 5});
        stall(cases[i].pid, cases[i].running, cases[i].queued, cases[i].asleep, cases[i].share);
        says(pt_line_of("200 ms more than usual: %s.", cases[i].text).text);
    }
    trace.windows.items[0]->unfinished = 21;
    stall(PID, 4, 0, 106, 1);
    says("200 ms more than usual so far: asleep for at least 106 ms in load_level.");
}

TEST(a_long_run_keeps_its_worst_frames_and_little_else)
{
    struct pt_hitch worst[PT_WORST_FRAMES];
    begin(100);
    for (uint64_t i = 0; i < 998; i++) {
        const uint64_t extra = i < 5 ? 990 - 100 * i : 90;
        present((struct frame){4 + extra, 0, 0, 6, 5});
        stall(PID, 4, 0, 6 + extra, 1);
        see((struct pt_slow_frame){0});
        for (int rest = 0; rest < 9; rest++)
            present(ordinary);
        REQUIRE(PT_MAX(trace.stalls.count, trace.slow_frames.count) <=
                (size_t)2 * PT_KEPT_EVIDENCE);
    }
    REQUIRE(pt_hitches_worst(&trace, trace.windows.items[0], worst, PT_WORST_FRAMES) ==
            PT_WORST_FRAMES);
    for (uint32_t i = 0; i < PT_WORST_FRAMES; i++)
        REQUIRE(worst[i].bar.number == 21 + 10 * i && worst[i].cause == PT_HITCH_ASLEEP &&
                worst[i].seen);
    /* Of 10,000 frames, five take 4 s together, and the next slowest 100 ms each. */
    const struct pt_lows lows = pt_lows_of(trace.windows.items[0]);
    REQUIRE(lows.longest_ns == 1e9);
    REQUIRE_NEAR(lows.low_1, 100 / 13.5, 0.004);
    REQUIRE_NEAR(lows.low_01, 10 / 4.5, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_compile_is_blamed_only_if_it_held_the_frame_up),
        cmocka_unit_test(an_upload_must_be_large_enough),
        cmocka_unit_test(a_pass_is_blamed_on_the_frame_that_waited_for_it),
        cmocka_unit_test(the_kernel_tells_sleep_from_work_and_from_a_wait_for_a_core),
        cmocka_unit_test(a_long_run_keeps_its_worst_frames_and_little_else),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    pt_trace_free(&trace);
    return failed;
}
