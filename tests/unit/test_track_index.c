/* A range's figures against a count made nanosecond by nanosecond. */
#include "analysis/track_index.h"
#include "tests/support/unit.h"

enum {
    ORIGIN = 5000,
    LENGTH = 400,
    EVENTS = 40,
};

struct truth {
    bool busy[LENGTH];
    unsigned starts[LENGTH];
    double level[LENGTH], amount[LENGTH];
};

static void fill(struct pt_track_data made[3], struct truth *truth, uint64_t *seed)
{
    for (int i = 0; i < EVENTS; i++) {
        const uint32_t start = random_below(seed, LENGTH - 20), length = random_below(seed, 20);
        REQUIRE(PT_APPEND(&made[0].events, (struct pt_timed_event){ORIGIN + start, length, 0}));
        truth->starts[start]++;
        memset(truth->busy + start, true, length);
    }
    for (uint32_t time = 0, before = 0; before < LENGTH;
         before = time, time = PT_MIN(time + 1 + 7 * (uint32_t)(*seed % 3), LENGTH)) {
        const double value =
            random_below(seed, 4) && time ? (double)random_below(seed, 200) - 50 : NAN;
        for (int i = 1; i < 3; i++)
            REQUIRE(PT_APPEND(&made[i].values, (struct pt_timed_value){ORIGIN + time, value}));
        for (uint32_t at = before; at < time; at++) {
            truth->level[at] = value;
            truth->amount[at] = value / (time - before);
        }
    }
}

static void check_range(const struct pt_track_index *index, const struct truth *truth,
                        uint32_t from, uint32_t to)
{
    double events = 0, busy = 0, known = 0, area = 0, sum = 0;
    for (uint32_t at = from; at < to; at++) {
        events += truth->starts[at];
        busy += truth->busy[at];
        if (!isnan(truth->level[at])) {
            known++;
            area += truth->level[at];
            sum += truth->amount[at];
        }
    }
    struct pt_track_figures got[3];
    for (int i = 0; i < 3; i++)
        got[i] = pt_track_figures(&index->items[i], (struct pt_span){from, to});
    REQUIRE((double)got[0].events == events);
    REQUIRE_NEAR(got[0].busy_ns, busy, 1e-6);
    REQUIRE_NEAR(got[1].known_ns, known, 1e-6);
    REQUIRE(known > 0 ? fabs(got[1].value - area / known) < 1e-6 : isnan(got[1].value));
    REQUIRE(known > 0 ? fabs(got[2].value - sum) < 1e-6 : isnan(got[2].value));
}

TEST(ranges_agree_with_a_plain_count)
{
    for (uint64_t round = 1; round <= 100; round++) {
        uint64_t seed = round;
        struct truth truth = {0};
        struct pt_track_data made[3] = {{.track = {1, PT_HOLDS_EVENTS, .group = ""}},
                                        {.track = {2, PT_HOLDS_COUNTER, .group = ""}},
                                        {.track = {3, PT_HOLDS_COUNTER, .group = "", .sum = true}}};
        struct pt_track_data *list[] = {&made[0], &made[1], &made[2]};
        const struct pt_trace trace = {
            .tracks = {list, 3, 3}, .first_ns = ORIGIN, .last_ns = ORIGIN + LENGTH};
        struct pt_track_index index;
        size_t placed = 0;
        fill(made, &truth, &seed);
        REQUIRE(pt_track_index_build(&index, &trace));
        PT_EACH (subtrack, &index.items->subtracks)
            for (size_t i = 0; i < subtrack->count; i++, placed++)
                REQUIRE(i == 0 || pt_subtrack_at(subtrack, i - 1).span.end_ns <=
                                      pt_subtrack_at(subtrack, i).span.start_ns);
        assert_int_equal(placed, EVENTS);
        for (int i = 0; i < 50; i++) {
            const uint32_t from = random_below(&seed, LENGTH);
            check_range(&index, &truth, from, from + 1 + random_below(&seed, LENGTH - from));
        }
        pt_track_index_free(&index);
        for (int i = 0; i < 3; i++) {
            PT_VEC_FREE(&made[i].events);
            PT_VEC_FREE(&made[i].values);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(ranges_agree_with_a_plain_count)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
