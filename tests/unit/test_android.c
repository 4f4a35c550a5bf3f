/* What tests/android/saved.sh cannot reach with files. All inputs are made up. */
#include "android/bars.h"
#include "android/foreground.h"
#include "android/perfetto.h"
#include "tests/support/unit.h"

enum {
    RING = 120,
    FRAMES = 3000,
};

struct seen {
    uint32_t numbers[FRAMES + 1]; /* by the frame's true number, which is its first part */
    bool hidden;
    uint64_t busy_ns;
};

static bool take(void *context, const struct pt_record *record, struct pt_error *err)
{
    struct seen *seen = context;
    const struct pt_bars *bars = &record->as.bars;
    (void)err;
    if (record->type == PT_RECORD_WINDOW)
        seen->hidden = record->as.window.hidden;
    for (size_t i = 0; record->type == PT_RECORD_EVENTS && i < record->as.events.tracks.count; i++)
        seen->busy_ns += record->as.events.duration_ns.items[i];
    for (size_t i = 0; record->type == PT_RECORD_BARS && i < bars->end_ns.count; i++) {
        uint32_t *number = &seen->numbers[bars->parts_ns.items[i * PT_GFX_STAGES]];
        assert_int_equal(*number, 0);
        *number = bars->first + (uint32_t)i;
    }
    return true;
}

TEST(polls_give_each_frame_once_under_its_true_number)
{
    for (uint64_t round = 1; round <= 30; round++) {
        uint64_t seed = round;
        struct seen seen = {0};
        bool offered[FRAMES + 1] = {0};
        struct pt_gfx_bars bars = {{take, &seen}, .following = true};
        struct pt_error err;
        for (uint32_t begun = 5, finished = 0; begun <= FRAMES;
             begun += random_below(&seed, 4) ? random_below(&seed, 20) : random_below(&seed, 300)) {
            struct pt_gfx_row rows[RING];
            const uint32_t count = PT_MIN(begun, RING), pending = random_below(&seed, 3);
            finished = PT_MAX(finished, begun - pending);
            for (uint32_t i = 0, frame = begun - count + 1; i < count; i++, frame++) {
                rows[i] = (struct pt_gfx_row){frame <= finished, .parts_ns = {frame},
                                              .vsync_ns = 1 + frame / 2, .sync_ns = frame};
                offered[frame] |= rows[i].sound;
            }
            struct pt_gfx_window window = {1, "w", .totals = {finished, 0},
                                           .stats = {rows, count, 0}};
            REQUIRE(
                pt_gfx_bars_add(&bars, &(struct pt_gfx_dump){.windows = {&window, 1, 0}}, &err));
        }
        for (uint32_t frame = 1; frame <= FRAMES; frame++)
            assert_int_equal(seen.numbers[frame], offered[frame] ? frame : 0);
        REQUIRE(pt_gfx_bars_add(&bars, &(struct pt_gfx_dump){.failed = true}, &err) &&
                !seen.hidden);
        REQUIRE(pt_gfx_bars_add(&bars, &(struct pt_gfx_dump){0}, &err) && seen.hidden);
        pt_gfx_bars_free(&bars);
    }
}

TEST(a_trace_can_be_fed_in_any_pieces)
{
    /* A packet with compact switches to the threads 7, 0, 7 and 0, at 1, 3, 6 and 10 ns. */
    static const uint8_t packet[] = {0x0a, 25, 0x0a, 23, 0x22, 21, 0x0a, 4, 1, 2, 3,    4, 0x1a, 4,
                                     7,    0,  7,    0,  0x32, 4,  0,    0, 0, 0, 0x2a, 1, 'a'};
    for (size_t piece = 1; piece <= sizeof packet; piece++) {
        struct seen seen = {0};
        struct pt_error err;
        struct pt_perfetto *trace = pt_perfetto_new(&(struct pt_sink){take, &seen}, false);
        for (size_t at = 0; at < sizeof packet; at += piece)
            REQUIRE(pt_perfetto_feed(trace, packet + at, PT_MIN(piece, sizeof packet - at), &err));
        REQUIRE(pt_perfetto_finish(trace, &err) && !pt_perfetto_is_cut_off(trace));
        assert_int_equal(seen.busy_ns, 6);
        pt_perfetto_free(trace);
    }
}

TEST(the_foreground_app_is_found_in_each_form)
{
    static const char *const cases[][2] = {
        {"mResumedActivity: ActivityRecord{1 u0 old/.A t2}\n"
         "  topResumedActivity=ActivityRecord{4f u10 com.a_1/.Main} t9}",
         "com.a_1"},
        {"topResumedActivity=null\n x/y\n mResumedActivity: ActivityRecord{1 u0 b.c/b.c.D t2}\r\n",
         "b.c"},
        {"mFocusedApp=AppWindowToken{1 token=Token{2 ActivityRecord{3 u0 c.d/.E t4}}}", "c.d"},
        {"mCurrentFocus=Window{1 u0 StatusBar}\nmCurrentFocus=Window{1 u0 d.e/d.e.F}", "d.e"},
        {"mCurrentFocus=Window{1 u0 $(reboot)a/b}\nmFocusedApp=null", ""},
    };
    for (size_t i = 0; i < PT_COUNT(cases); i++)
        assert_string_equal(pt_foreground_of(cases[i][0]).text, cases[i][1]);
    pt_strings names = {0};
    REQUIRE(pt_processes_of("a.b", "NAME\r\na.b\r\nu0 7 S a.b:web\r\na.bc:x\na.b:;x\n", &names));
    REQUIRE(names.count == 2);
    assert_string_equal(names.items[1], "a.b:web");
    pt_strings_free(&names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polls_give_each_frame_once_under_its_true_number),
        cmocka_unit_test(a_trace_can_be_fed_in_any_pieces),
        cmocka_unit_test(the_foreground_app_is_found_in_each_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
