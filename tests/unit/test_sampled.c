/* From a driver's list and a trace to a frame's counters. The GPU and its traces are made up. */
#include "analysis/sampled.h"
#include "android/gpu_trace.h"
#include "base/clock.h"
#include "tests/support/unit.h"

#define MESSAGE(type, ...)                                                                         \
    {                                                                                              \
        PROTOBUF_C_MESSAGE_INIT(&pb__##type##__descriptor), __VA_ARGS__                            \
    }
#define UNIT(list, unit)                                                                           \
    .n_##list = 1, .list = (uint32_t[])                                                            \
    {                                                                                              \
        unit                                                                                       \
    }
#define SPEC(number, text, ...)                                                                    \
    (&(Pb__CounterSpec)MESSAGE(counter_spec, true, number, text, __VA_ARGS__))
#define NO_UNITS .n_numerators = 0

enum {
    BYTE = 7,
    HERTZ = 13,
    MICROSECOND = 20,
    SECOND = 22,
    VERTEX = 25,
    PERCENT = 37,
    FRAGMENT = 39,
};

enum {
    FRAGMENTS,
    JOBS,
    ALU,
    BUSY,   /* a share of time */
    LINEAR, /* a ratio of two counts */
    CLOCKS,
    COUNTERS,
};

enum {
    LOOPS = 30,
    PASSES = 3,
    OWN_PID = 70,
    OTHER_PID = 80,
};

static const uint64_t boot_ns = PT_SECOND * 14 * 86400; /* ahead of CLOCK_MONOTONIC */
static const uint64_t first_ns = 1000 * PT_SECOND;

static Pb__CounterSpec *specs[COUNTERS] = {
    SPEC(11, "Fragments Shaded / Second", UNIT(numerators, FRAGMENT), UNIT(denominators, SECOND)),
    SPEC(12, "Fragment jobs", NO_UNITS),
    SPEC(13, "ALU / Fragment", UNIT(denominators, FRAGMENT)),
    SPEC(14, "% Shaders Busy", UNIT(numerators, PERCENT)),
    SPEC(15, "% Linear Filtered", UNIT(numerators, PERCENT)),
    SPEC(16, "Clocks / Second", UNIT(denominators, SECOND)),
};
static const Pb__CounterList list = MESSAGE(counter_list, .n_specs = COUNTERS, specs);

struct burst {
    double start_ns, length_ns;
    double fragments, alu, percent;
};

struct gpu {
    uint64_t seed;
    double frame_ns;
    bool looks_ahead, is_dead;
    uint32_t segments;
    uint32_t disturbed; /* loops */
    bool hides_others;  /* it has no render stages */
    uint32_t lost;      /* one sample in so many; or 0 */

    double truth[COUNTERS];
    PT_VEC(struct burst) bursts;
    PT_VEC(struct pt_sampled_loop) loops;
    pt_bytes bytes;
    struct pt_sampled_value values[COUNTERS];
};

static double between(struct gpu *gpu, double low, double high)
{
    return low + (high - low) * random_below(&gpu->seed, 1000000) / 1e6;
}

static void add_packet(pt_bytes *out, const Pb__Packet *packet)
{
    const size_t size = pb__packet__get_packed_size(packet);
    assert_true(PT_RESERVE(out, size + 3) && size < 1 << 14);
    out->items[out->count++] = 1 << 3 | 2;
    out->items[out->count++] = (uint8_t)(size | 0x80);
    out->items[out->count++] = (uint8_t)(size >> 7);
    out->count += pb__packet__pack(packet, out->items + out->count);
}

static void add_snapshot(pt_bytes *out)
{
    Pb__Clock boot = MESSAGE(clock, .has_id = true, 6, true, boot_ns + first_ns);
    Pb__Clock monotonic = MESSAGE(clock, .has_id = true, 3, true, first_ns);
    Pb__ClockSnapshot snapshot = MESSAGE(clock_snapshot, 2, (Pb__Clock *[]){&boot, &monotonic});
    add_packet(out, &(Pb__Packet)MESSAGE(packet, .clock_snapshot = &snapshot));
}

/* Each process has a sequence, and calls its context 1. A pid of 0 is not told. */
static void add_stage(pt_bytes *out, int32_t pid, double start_ns, double length_ns)
{
    Pb__Context context = MESSAGE(context, true, 1, true, pid);
    Pb__Interned interned = MESSAGE(interned, .n_contexts = pid != 0, (Pb__Context *[]){&context});
    Pb__StageEvent stage =
        MESSAGE(stage_event, .has_duration_ns = true, (uint64_t)length_ns, .has_context = true, 1);
    add_packet(out,
               &(Pb__Packet)MESSAGE(packet, .has_timestamp = true,
                                    boot_ns + first_ns + (uint64_t)start_ns, .has_sequence = true,
                                    (uint32_t)pid, .interned = &interned, .stage_event = &stage));
}

static void add_burst(struct gpu *gpu, struct burst burst, int32_t pid)
{
    assert_true(PT_APPEND(&gpu->bursts, burst));
    if (!gpu->hides_others)
        add_stage(&gpu->bytes, pid, burst.start_ns, burst.length_ns);
}

/* Our own work fills all the time outside the loops, and counts far more than the frame. */
static double loop_segment(struct gpu *gpu, uint32_t segment, double now_ns)
{
    const double rest_ns = PT_REST_PERIODS * 1e6, gpu_ns = gpu->frame_ns / gpu->segments;
    struct burst passes[PASSES];
    for (size_t i = 0; i < PASSES; i++) {
        passes[i] = (struct burst){0, gpu_ns * (double)(i + 1) / 6, between(gpu, 1e3, 1e6),
                                   between(gpu, 1, 90), between(gpu, 1, 100)};
        gpu->truth[JOBS] += passes[i].fragments;
        gpu->truth[ALU] += passes[i].fragments * passes[i].alu;
        gpu->truth[BUSY] += passes[i].percent * passes[i].length_ns / gpu->frame_ns;
    }
    for (uint32_t i = 0; i < LOOPS; i++) {
        const struct burst own = {now_ns, between(gpu, 2e6, 4e6), 1e9, 500, 100};
        add_burst(gpu, own, OWN_PID);
        const double began_ns = ceil(now_ns + own.length_ns);
        now_ns = began_ns + rest_ns + between(gpu, 2e4, 2e5);
        if (i < gpu->disturbed)
            add_burst(gpu, (struct burst){began_ns + 1.2e6, 3e6, 1e7, 500, 100}, OTHER_PID);
        for (size_t k = 0; k < PASSES; now_ns += passes[k++].length_ns) {
            passes[k].start_ns = now_ns;
            add_burst(gpu, passes[k], OWN_PID);
        }
        const double end_ns = now_ns + between(gpu, 2e4, 1e5) - began_ns;
        assert_true(
            PT_APPEND(&gpu->loops, (struct pt_sampled_loop){segment, first_ns + (uint64_t)began_ns,
                                                            (uint64_t)rest_ns, (uint64_t)end_ns,
                                                            (uint64_t)(end_ns + rest_ns),
                                                            .gpu_ns = (uint64_t)gpu_ns}));
        now_ns = began_ns + end_ns + rest_ns;
    }
    return now_ns;
}

static void add_sample(struct gpu *gpu, double from_ns, double to_ns)
{
    double fragments = 0, alu = 0, percent = 0, busy_ns = 0;
    PT_EACH (burst, &gpu->bursts) {
        const double part_ns =
            fmin(to_ns, burst->start_ns + burst->length_ns) - fmax(from_ns, burst->start_ns);
        if (part_ns <= 0)
            continue;
        fragments += burst->fragments * part_ns / burst->length_ns;
        alu += burst->alu * burst->fragments * part_ns / burst->length_ns;
        percent += burst->percent * part_ns;
        busy_ns += part_ns;
    }
    const double numbers[COUNTERS] = {
        [FRAGMENTS] = fragments / (to_ns - from_ns) * 1e9, [JOBS] = fragments,
        [ALU] = fragments > 0 ? alu / fragments : NAN,     [BUSY] = percent / (to_ns - from_ns),
        [LINEAR] = busy_ns > 0 ? percent / busy_ns : 0,    [CLOCKS] = 585e6};
    Pb__CounterValue values[COUNTERS], *pointers[COUNTERS];
    for (size_t i = 0; i < COUNTERS; i++) {
        values[i] = (Pb__CounterValue)MESSAGE(counter_value, true, specs[i]->id, .has_real = true,
                                              gpu->is_dead ? 0 : numbers[i]);
        pointers[i] = &values[i];
    }
    Pb__CounterEvent event = MESSAGE(counter_event, .n_values = COUNTERS, pointers);
    const uint64_t time_ns = boot_ns + first_ns + (uint64_t)(gpu->looks_ahead ? from_ns : to_ns);
    add_packet(&gpu->bytes, &(Pb__Packet)MESSAGE(packet, .has_timestamp = true, time_ns,
                                                 .counter_event = &event));
}

static void make_trace(struct gpu *gpu)
{
    double end_ns = 0;
    gpu->segments = PT_MAX(gpu->segments, 1);
    add_snapshot(&gpu->bytes);
    for (uint32_t segment = 0; segment < gpu->segments; segment++)
        end_ns = loop_segment(gpu, segment, end_ns);
    for (uint64_t from_ns = 0, count = 1; (double)from_ns < end_ns + 2e6; count++) {
        const uint64_t to_ns = from_ns + (uint64_t)between(gpu, 1.05e6, 1.2e6);
        if (!gpu->lost || count % gpu->lost)
            add_sample(gpu, (double)from_ns, (double)to_ns);
        from_ns = to_ns;
    }
    gpu->truth[ALU] /= gpu->truth[JOBS];
    gpu->truth[FRAGMENTS] = gpu->truth[JOBS] / gpu->frame_ns * 1e9;
    gpu->truth[LINEAR] = gpu->truth[BUSY];
    gpu->truth[CLOCKS] = 585e6;
}

static struct pt_gpu_trace *read_trace(pt_bytes *bytes)
{
    struct pt_error err;
    struct pt_gpu_trace *trace = pt_gpu_trace_new(&list, OWN_PID);
    assert_true(trace &&
                pt_perfetto_feed(pt_gpu_trace_reader(trace), bytes->items, bytes->count, &err) &&
                pt_gpu_trace_finish(trace, &err));
    PT_VEC_FREE(bytes);
    return trace;
}

/* Leaves the truth and the values, without their counters. */
static struct gpu measure(struct gpu gpu)
{
    struct pt_frame_counters counters = {0};
    struct pt_counter known[COUNTERS];
    for (size_t i = 0; i < COUNTERS; i++)
        specs[i]->direction = gpu.looks_ahead ? 2 : 1;
    make_trace(&gpu);
    struct pt_gpu_trace *trace = read_trace(&gpu.bytes);
    struct pt_sampled_work work = {.segments = gpu.segments, .time_ns = {gpu.frame_ns, 0}};
    assert_true(pt_frame_counters_choose(&counters, &list, &(pt_strings){0}));
    PT_EACH (loop, &gpu.loops)
        assert_true(pt_gpu_trace_fill(trace, &counters, 0, loop) && PT_APPEND(&work.loops, loop));
    for (size_t i = 0; i < COUNTERS; i++) {
        known[i] = counters.all.items[i].counter;
        gpu.values[i].counter = &known[i];
    }
    assert_true(pt_sampled_measure(&work, known, COUNTERS, gpu.values, COUNTERS));
    for (size_t i = 0; i < COUNTERS; i++)
        gpu.values[i].counter = NULL;
    PT_EACH (loop, &gpu.loops)
        pt_record_free(PT_RECORD(SAMPLED_LOOP, .sampled_loop = *loop));
    PT_VEC_FREE(&gpu.loops);
    PT_VEC_FREE(&gpu.bursts);
    PT_VEC_FREE(&work.loops);
    pt_frame_counters_free(&counters);
    pt_gpu_trace_free(trace);
    return gpu;
}

static void assert_exact(const struct gpu *gpu, size_t counter)
{
    const struct pt_estimate value = gpu->values[counter].value;
    if (!(fabs(value.mean - gpu->truth[counter]) + value.margin < 1e-6 * gpu->truth[counter]))
        fail_msg("%s of a frame of %g ns is %g +- %g (%s), not %g", specs[counter]->name,
                 gpu->frame_ns, value.mean, value.margin, gpu->values[counter].because,
                 gpu->truth[counter]);
}

static void assert_absent(const struct gpu *gpu, size_t counter, const char *because)
{
    assert_true(isnan(gpu->values[counter].value.mean));
    if (!strstr(gpu->values[counter].because, because))
        fail_msg("%s: %s", specs[counter]->name, gpu->values[counter].because);
}

TEST(amounts_are_exact_and_levels_are_within_their_margins_or_absent)
{
    size_t shown = 0, missed = 0;
    for (uint64_t seed = 1; seed <= 120; seed++) {
        const double frame_ns = 2e4 * pow(2000, (double)seed / 120); /* up to 40 ms */
        const struct gpu gpu = measure(
            (struct gpu){seed, frame_ns, .looks_ahead = seed % 2, .segments = 1 + (seed % 5 == 0)});
        for (size_t counter = FRAGMENTS; counter <= ALU; counter++)
            assert_exact(&gpu, counter);
        for (size_t counter = BUSY; counter < COUNTERS; counter++) {
            const struct pt_estimate value = gpu.values[counter].value;
            if (frame_ns < 1e6 || (isnan(value.mean) && frame_ns < 4e6 * gpu.segments)) {
                assert_absent(&gpu, counter, "too short");
            } else if (counter == CLOCKS) {
                assert_exact(&gpu, counter);
            } else {
                const double error = fabs(value.mean - gpu.truth[counter]);
                shown++;
                missed += error > value.margin;
                assert_true(error <= 1.5 * value.margin);
                assert_true(frame_ns < 16e6 * gpu.segments || value.margin < 10);
            }
        }
    }
    assert_true(shown > 60 && missed <= shown / 20);
}

TEST(loops_that_another_app_overlaps_are_dropped)
{
    struct gpu gpu = measure((struct gpu){1, 8e6, .disturbed = LOOPS - PT_FEWEST_SAMPLED_LOOPS});
    assert_exact(&gpu, JOBS);
    gpu = measure((struct gpu){1, 8e6, .disturbed = LOOPS - PT_FEWEST_SAMPLED_LOOPS + 1});
    for (size_t counter = 0; counter < COUNTERS; counter++)
        assert_absent(&gpu, counter, "another app");
}

TEST(without_render_stages_the_rests_show_other_work)
{
    const struct gpu gpu = measure((struct gpu){1, 8e6, .disturbed = LOOPS, .hides_others = true});
    for (size_t counter = 0; counter < COUNTERS; counter++)
        assert_absent(&gpu, counter, "other work");
}

TEST(a_driver_that_gives_only_zeroes_has_no_values)
{
    const struct gpu gpu = measure((struct gpu){1, 8e6, .is_dead = true});
    for (size_t counter = 0; counter < COUNTERS; counter++)
        assert_absent(&gpu, counter, "zero for every");
}

TEST(a_lost_sample_costs_its_loop)
{
    struct gpu gpu = measure((struct gpu){1, 8e6, .lost = 29});
    assert_exact(&gpu, JOBS);
    assert_exact(&gpu, FRAGMENTS);
    gpu = measure((struct gpu){1, 8e6, .lost = 5});
    assert_absent(&gpu, JOBS, "gaps");
}

TEST(other_apps_take_the_union_of_their_stages)
{
    pt_bytes bytes = {0};
    add_snapshot(&bytes);
    add_stage(&bytes, OTHER_PID, 900, 400);
    add_stage(&bytes, OTHER_PID, 1100, 100);
    add_stage(&bytes, OWN_PID, 1300, 600);
    add_stage(&bytes, OTHER_PID, 1900, 500);
    add_stage(&bytes, 0, 5000, 10);
    struct pt_gpu_trace *trace = read_trace(&bytes);
    const struct pt_other_apps others = pt_gpu_trace_other_apps(trace, first_ns + 1000, 1000);
    assert_true(fabs(others.share - 0.4) < 1e-9 && !others.unchecked_because);
    assert_non_null(
        strstr(pt_gpu_trace_other_apps(trace, first_ns + 4500, 1000).unchecked_because, "whose"));
    assert_non_null(
        strstr(pt_gpu_trace_other_apps(trace, first_ns - 1, 10).unchecked_because, "before"));
    pt_gpu_trace_free(trace);

    add_snapshot(&bytes);
    trace = read_trace(&bytes);
    assert_non_null(
        strstr(pt_gpu_trace_other_apps(trace, first_ns, 10).unchecked_because, "no render stages"));
    pt_gpu_trace_free(trace);
}

TEST(units_and_then_names_give_the_kind)
{
    const struct {
        Pb__CounterSpec *spec;
        enum pt_sampled_kind sampling;
        const char *id, *units, *per;
    } cases[] = {
        {SPEC(1, "Read (Bytes/sec)", UNIT(numerators, BYTE), UNIT(denominators, SECOND)),
         PT_SAMPLED_RATE, "hw_read_bytes_sec", "B/s", ""},
        {SPEC(2, "Load/store read bytes", UNIT(numerators, BYTE)), PT_SAMPLED_COUNT,
         "hw_load_store_read_bytes", "B", ""},
        {SPEC(3, "GPU cycles", NO_UNITS), PT_SAMPLED_COUNT, "hw_gpu_cycles", "count", ""},
        {SPEC(4, "% GPU cycles", UNIT(numerators, PERCENT)), PT_SAMPLED_LEVEL, "hw_gpu_cycles__4",
         "%", ""},
        {SPEC(5, "Average Polygon Area", NO_UNITS), PT_SAMPLED_LEVEL, "hw_average_polygon_area", "",
         ""},
        {SPEC(6, "Avg Delay", UNIT(numerators, MICROSECOND)), PT_SAMPLED_LEVEL, "hw_avg_delay",
         "us", ""},
        {SPEC(7, "Core", UNIT(numerators, HERTZ)), PT_SAMPLED_LEVEL, "hw_core", "Hz", ""},
        {SPEC(8, "Reused", UNIT(numerators, VERTEX), UNIT(denominators, SECOND)), PT_SAMPLED_RATE,
         "hw_reused", "vertex/s", ""},
        {SPEC(9, "Shaded", UNIT(numerators, VERTEX), .is_default = true), PT_SAMPLED_COUNT,
         "hw_shaded", "vertex", ""},
        {SPEC(10, "ALU", UNIT(denominators, VERTEX)), PT_SAMPLED_LEVEL, "hw_alu", "/vertex",
         "hw_shaded"},
        {SPEC(11, NULL, NO_UNITS), PT_SAMPLED_COUNT, "hw__11", "count", ""},
    };
    Pb__CounterSpec *all[PT_COUNT(cases)];
    struct pt_frame_counters counters = {0};
    for (size_t i = 0; i < PT_COUNT(cases); i++)
        all[i] = cases[i].spec;
    assert_true(pt_frame_counters_choose(
        &counters, &(Pb__CounterList)MESSAGE(counter_list, .n_specs = PT_COUNT(all), all),
        &(pt_strings){0}));
    for (size_t i = 0; i < PT_COUNT(cases); i++) {
        const struct pt_counter *counter = &counters.all.items[i].counter;
        assert_string_equal(counter->id, cases[i].id);
        assert_string_equal(counter->units, cases[i].units);
        assert_string_equal(counter->per, cases[i].per);
        assert_int_equal(counter->sampling, cases[i].sampling);
        assert_int_equal(counter->type == PT_COUNTER_SUM, cases[i].sampling == PT_SAMPLED_COUNT);
    }
    pt_frame_counters_free(&counters);
}

TEST(rounds_keep_to_the_blocks_and_a_ratio_brings_its_divisor)
{
    Pb__CounterBlock block =
        MESSAGE(counter_block, true, 2, .n_ids = 5, (uint32_t[]){11, 12, 13, 14, 15});
    const Pb__CounterList limited =
        MESSAGE(counter_list, .n_specs = COUNTERS, specs, 1, (Pb__CounterBlock *[]){&block});
    const uint32_t of_all[COUNTERS] = {3, 1, 2, 4, 4, 1}, of_one[COUNTERS] = {1, 0, 1};
    struct pt_frame_counters counters = {0};
    assert_true(pt_frame_counters_choose(&counters, &limited, &(pt_strings){0}));
    assert_int_equal(counters.rounds, 3);
    for (size_t i = 0; i < COUNTERS; i++)
        assert_int_equal(counters.all.items[i].rounds, of_all[i]);
    assert_true(
        pt_frame_counters_choose(&counters, &limited, &(pt_strings){(char *[]){"hw_alu*"}, 1, 0}));
    assert_int_equal(counters.rounds, 1);
    for (size_t i = 0; i < COUNTERS; i++)
        assert_int_equal(counters.all.items[i].rounds, of_one[i]);
    pt_frame_counters_free(&counters);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amounts_are_exact_and_levels_are_within_their_margins_or_absent),
        cmocka_unit_test(loops_that_another_app_overlaps_are_dropped),
        cmocka_unit_test(without_render_stages_the_rests_show_other_work),
        cmocka_unit_test(a_driver_that_gives_only_zeroes_has_no_values),
        cmocka_unit_test(a_lost_sample_costs_its_loop),
        cmocka_unit_test(other_apps_take_the_union_of_their_stages),
        cmocka_unit_test(units_and_then_names_give_the_kind),
        cmocka_unit_test(rounds_keep_to_the_blocks_and_a_ratio_brings_its_divisor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
