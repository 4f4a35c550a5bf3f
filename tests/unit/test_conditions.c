/* What a profile makes of the GPU's clock, and of other programs on a GPU. */
#include "analysis/summary.h"
#include "base/clock.h"
#include "store/journal.h"
#include "tests/support/unit.h"

enum {
    BLOCKS = 10,
    LOOPS = 10,
};

struct conditions {
    uint32_t flagged; /* loops of each block */
    double share;     /* that the compositor takes in those */
    double slowdown;  /* of those, as a share */
    bool is_cpu;
    struct pt_outcome outcome;
};

static struct pt_journal journal;
static struct pt_summary *summary;

static void add(const struct pt_record *record)
{
    struct pt_error err;
    if (!pt_journal_add(&journal, record, &err))
        fail_msg("%s", err.message);
}

static int clear(__attribute__((unused)) void **state)
{
    pt_summary_free(summary);
    summary = NULL;
    if (journal.profile)
        pt_journal_free(&journal);
    return 0;
}

/* A frame of 10 ms, give or take 1%. */
static void add_block(struct conditions under, uint64_t *seed)
{
    add(PT_RECORD(JOB, .job = {PT_MODE_TIMING, .loops = LOOPS}));
    add(PT_RECORD(WORK, .work = {PT_WORK_SUBMIT}));
    add(PT_RECORD(WORK, .work = {PT_WORK_COMPUTE}));
    for (uint32_t i = 0; i < LOOPS; i++) {
        const bool is_flagged = i < under.flagged;
        const uint64_t took_ns = (uint64_t)((9.9e6 + random_below(seed, 200000)) *
                                            (is_flagged ? 1 + under.slowdown : 1));
        uint64_t starts[] = {0, 0}, ends[] = {took_ns, took_ns};
        add(PT_RECORD(STAMPS, .stamps = {.loop = i,
                                         .start_ns = {starts, 2, 2},
                                         .end_ns = {ends, 2, 2},
                                         .wall_ns = took_ns,
                                         .contention_share = is_flagged ? under.share : 0,
                                         .other_program = "kwin"}));
    }
    under.outcome.works = 2;
    under.outcome.segments = 1;
    under.outcome.evidence = "DRM";
    add(PT_RECORD(OUTCOME, .outcome = under.outcome));
    add(PT_RECORD(REPLAY_END, .replay_end = {PT_SECOND}));
}

static void profile(struct conditions under)
{
    struct pt_error err;
    uint64_t seed = 3;
    clear(NULL);
    REQUIRE(pt_journal_new(&journal, "./", false, &err));
    add(PT_RECORD(GPU, .gpu.is_cpu = under.is_cpu));
    add(PT_RECORD(HELD, .held.source = PT_SOURCE_APP));
    for (int i = 0; i < BLOCKS; i++)
        add_block(under, &seed);
    summary = pt_summary_new(journal.profile);
    REQUIRE(summary);
}

static bool warns(const char *text)
{
    PT_EACH (warning, &summary->warnings)
        if (strstr(*warning, text))
            return true;
    return false;
}

TEST(flagged_samples_that_match_the_clean_ones_are_kept)
{
    profile((struct conditions){9, .share = 0.6});
    REQUIRE(summary->sound && summary->dropped_contended == 0 && !warns("kwin"));
    profile((struct conditions){9, .share = 0.6, .is_cpu = true});
    REQUIRE(!summary->sound && summary->dropped_contended == 90);
}

TEST(flagged_samples_that_are_slower_are_dropped)
{
    profile((struct conditions){5, .share = 0.1, .slowdown = 0.1});
    REQUIRE(summary->sound && summary->dropped_contended == 50);
    REQUIRE_NEAR(summary->total.mean, 10e6, 5e4);
}

TEST(a_desktop_that_never_rests_widens_the_margin)
{
    profile((struct conditions){0});
    const double alone_ns = summary->total.margin;
    profile((struct conditions){LOOPS, .share = 0.1, .slowdown = 0.1});
    REQUIRE(summary->sound && warns("kwin used the device too, for about 10%"));
    REQUIRE(summary->total.mean - summary->total.margin + alone_ns < 10e6);
    profile((struct conditions){LOOPS, .share = 0.4, .slowdown = 0.4});
    REQUIRE(!summary->sound && warns("No sample was clean: kwin"));
}

static void profile_at(double low, double high, double top, enum pt_clock_source source)
{
    profile((struct conditions){.outcome = {.clock_mhz = (low + high) / 2,
                                            .clock_low_mhz = low,
                                            .clock_high_mhz = high,
                                            .clock_top_mhz = top,
                                            .clock_source = source}});
}

TEST(a_clock_that_is_steady_near_its_top_gets_no_warning)
{
    profile_at(2400, 2450, 2600, PT_CLOCK_AMDGPU);
    REQUIRE(!warns("clock"));
    profile_at(600, 600, 0, PT_CLOCK_DEVFREQ);
    REQUIRE(!warns("clock"));
    profile_at(0, 0, 0, PT_CLOCK_UNKNOWN);
    REQUIRE(!warns("clock"));
}

TEST(another_clock_is_told_with_the_command_that_locks_it)
{
    profile_at(1200, 2450, 2600, PT_CLOCK_AMDGPU);
    REQUIRE(warns("not steady: it went between 1200 and 2450 MHz"));
    REQUIRE(warns("echo profile_peak | sudo tee /sys/class/drm/"));
    profile_at(700, 700, 1450, PT_CLOCK_I915);
    REQUIRE(warns("not at its top: 700 of 1450 MHz") && warns("echo 1450 | sudo tee"));
    profile_at(1830, 1980, 2100, PT_CLOCK_NVML);
    REQUIRE(warns("nvidia-smi --lock-gpu-clocks=1830"));
    profile((struct conditions){.outcome.warmup_unsettled = true});
    REQUIRE(warns("still rose") && !warns("To lock"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flagged_samples_that_match_the_clean_ones_are_kept),
        cmocka_unit_test(flagged_samples_that_are_slower_are_dropped),
        cmocka_unit_test(a_desktop_that_never_rests_widens_the_margin),
        cmocka_unit_test(a_clock_that_is_steady_near_its_top_gets_no_warning),
        cmocka_unit_test(another_clock_is_told_with_the_command_that_locks_it),
    };
    return cmocka_run_group_tests(tests, NULL, clear);
}
