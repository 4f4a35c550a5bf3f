/* The figures of a run of frames, and the graph's choice among them. */
#include "config/budget.h"
#include "tests/support/unit.h"
#include "tui/live/live.h"

static void add(struct pt_trace *trace, uint32_t number, uint64_t app_ns, uint64_t wait_ns,
                uint64_t gpu_ns)
{
    struct pt_error err;
    uint64_t end_ns = trace->last_ns + app_ns + wait_ns, parts_ns[] = {app_ns, wait_ns};
    if (!trace->windows.count) {
        struct pt_record window = {PT_RECORD_WINDOW, {.window = {1}}};
        pt_strings *parts = &window.as.window.parts;
        REQUIRE(pt_strings_add(parts, "app") && pt_strings_add(parts, "wait") &&
                pt_trace_add(trace, &window, &err));
    }
    REQUIRE(pt_trace_add(
        trace,
        PT_RECORD(
            BARS,
            .bars = {1, number, {&end_ns, 1, 1}, {parts_ns, 2, 2}, .gpu_ns = {&gpu_ns, 1, 1}}),
        &err));
}

TEST(percentiles_are_by_nearest_rank)
{
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        struct pt_trace whole = {0}, recent = {.most_bars = 1};
        uint32_t times[300], count = 3 + random_below(&seed, 297);
        for (uint32_t i = 0; i < count; i++) {
            times[i] = 1 + random_below(&seed, round % 2 ? 5 : 1000000000);
            add(&whole, i + 1, times[i], 0, PT_NO_STAMP);
            add(&recent, i + 1, times[i], 0, PT_NO_STAMP);
        }
        qsort(times, count, sizeof *times, pt_compare_u32);
        const struct pt_frame_figures exact = pt_frames_of_window(whole.windows.items[0]);
        const struct pt_frame_figures rough = pt_frames_of_window(recent.windows.items[0]);
        REQUIRE(exact.exact && !rough.exact && rough.count == count && isnan(exact.gpu_ns));
        for (enum pt_percentile which = 0; which < PT_PERCENTILES; which++) {
            const double percent = (double[]){50, 95, 99}[which];
            const double wanted = times[(size_t)ceil(count * percent / 100) - 1];
            REQUIRE(exact.percentiles_ns[which] == wanted);
            REQUIRE_NEAR(rough.percentiles_ns[which], wanted, wanted * 0.0005);
        }
        pt_trace_free(&whole);
        pt_trace_free(&recent);
    }
}

static enum pt_bound judge(uint64_t app_ms, uint64_t wait_ms, uint64_t gpu_ms, bool vsync)
{
    struct pt_trace trace = {0};
    add(&trace, 1, app_ms * 1000000, wait_ms * 1000000, gpu_ms ? gpu_ms * 1000000 : PT_NO_STAMP);
    struct pt_window_bars *window = trace.windows.items[0];
    const struct pt_frame_figures figures = pt_frames_of_window(window);
    window->window.vsync = vsync;
    enum pt_bound bound = pt_frames_judge(&window->window, &figures).bound;
    pt_trace_free(&trace);
    return bound;
}

TEST(the_limit_is_named_only_on_evidence)
{
    REQUIRE(judge(2, 18, 19, true) == PT_BOUND_GPU);
    REQUIRE(judge(19, 1, 5, true) == PT_BOUND_CPU);
    REQUIRE(judge(19, 1, 0, false) == PT_BOUND_CPU);
    REQUIRE(judge(3, 17, 4, true) == PT_BOUND_VSYNC);
    REQUIRE(judge(3, 17, 4, false) == PT_BOUND_UNKNOWN);
    REQUIRE(judge(3, 17, 0, true) == PT_BOUND_UNKNOWN);
    REQUIRE(judge(10, 10, 10, false) == PT_BOUND_UNKNOWN);
    REQUIRE(judge(3, 997, 4, true) == PT_BOUND_UNKNOWN);
}

static bool is_vsync_bound(double median_ms, double p95_ms)
{
    const struct pt_window window = {.vsync = true, .parts = {(char *[]){"wait"}, 1, 1}};
    const struct pt_frame_figures figures = {.count = 100,
                                             .gpu_frames = 100,
                                             .time_ns = median_ms * 1e6,
                                             .gpu_ns = median_ms * 0.48e6,
                                             .parts_ns = {median_ms * 0.9e6},
                                             .percentiles_ns = {median_ms * 1e6, p95_ms * 1e6}};
    return pt_frames_judge(&window, &figures).bound == PT_BOUND_VSYNC;
}

TEST(only_the_steady_pace_of_a_display_is_vsync)
{
    REQUIRE(is_vsync_bound(16.68, 17.9) && is_vsync_bound(6.94, 7.3) && is_vsync_bound(33.3, 34));
    /* vkcube on Xvfb: by chance at 240 Hz, and then on a quiet machine. */
    REQUIRE(!is_vsync_bound(4.18, 7.28));
    REQUIRE(!is_vsync_bound(2.43, 2.5));
}

TEST(a_slow_frame_and_a_gap_show_at_any_zoom)
{
    static struct pt_graph graph;
    struct pt_profile *profile = pt_profile_new();
    REQUIRE(profile);
    profile->trace.budget_ns = 2000;
    for (uint32_t number = 1; number <= 5000; number++)
        if (number < 2000 || number > 2500)
            add(&profile->trace, number, number == 3210 ? 9000 : 1000, 0, 500);
    const struct pt_live_screen live = {.profile = profile, .paused = true};
    const struct pt_rect area = {0, 0, 60, 10};
    graph.window = profile->trace.windows.items[0];
    pt_graph_arrange(&graph, &live, area);
    REQUIRE(graph.seen.count == 4499 && graph.seen.lost == 501 && graph.all.lost == 501);
    const struct pt_column *gap = &graph.columns[2250 / graph.stride];
    REQUIRE(gap->lost && !gap->bar.number && !graph.columns[0].lost);
    REQUIRE(pt_graph_seek_slow(&graph, 1) && !pt_graph_seek_slow(&graph, 1));
    for (int step = 0; step < 10; step++) {
        pt_graph_zoom(&graph, true);
        pt_graph_arrange(&graph, &live, area);
        REQUIRE(graph.columns[pt_graph_cursor_column(&graph)].bar.number == 3210);
    }
    REQUIRE(graph.stride == 1);
    pt_profile_free(profile);
}

TEST(a_frame_time_is_read_as_typed)
{
    static const char *const good[] = {"8", "8ms", "8 MS", "8000 us", "125hz", "125 FPS"};
    static const char *const bad[] = {"", "0", "-8", "0hz", "8,3", "nan", "8 m", "1e9", "8.yaml"};
    uint64_t time_ns;
    for (size_t i = 0; i < PT_COUNT(good); i++)
        REQUIRE(pt_frame_time_parse(good[i], &time_ns) && time_ns == 8000000);
    for (size_t i = 0; i < PT_COUNT(bad); i++)
        REQUIRE(!pt_frame_time_parse(bad[i], &time_ns));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_are_by_nearest_rank),
        cmocka_unit_test(the_limit_is_named_only_on_evidence),
        cmocka_unit_test(only_the_steady_pace_of_a_display_is_vsync),
        cmocka_unit_test(a_slow_frame_and_a_gap_show_at_any_zoom),
        cmocka_unit_test(a_frame_time_is_read_as_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
