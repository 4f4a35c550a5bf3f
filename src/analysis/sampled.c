/* A sample covers about a millisecond, wherever the work begins and ends. So the GPU rests for a
 * few samples before and after each loop. All that is counted from the one rest to the other is
 * then the loop's, however short it is, and the samples at rest show whether that holds. */
#include "analysis/sampled.h"

#include <string.h>

/* A longer step from sample to sample, in usual steps, may hide one that was lost. */
static const double longest_step = 1.75;
/* Of an amount, that may be due to what goes on at rest too. */
static const double most_doubt = 0.25;
/* Of a loop's time, that a level's samples must cover. */
static const double least_cover = 0.5;
/* More counters than this, all zero, are taken for a driver that does not count. */
static const size_t most_zeroes = 2;

/* In the order in which a loop is tested for them. */
enum flaw {
    NO_SAMPLES,
    DISTURBED,
    GAPS,
    UNTIMED,
    TOO_SHORT,
    NOTHING_TO_DIVIDE_BY,
    FLAWS,
    SOUND = FLAWS,
};

static const char *const flaw_texts[FLAWS] = {
    [NO_SAMPLES] = "the driver sent no samples of it",
    [DISTURBED] = "another app used the GPU in too many loops",
    [GAPS] = "the driver's samples are too far apart, or have gaps",
    [UNTIMED] = "it needs times that the device did not give",
    [TOO_SHORT] = "the work is too short: too few of the driver's samples lie wholly inside it",
    [NOTHING_TO_DIVIDE_BY] = "the work has none of what it is divided by",
};
static const char restless[] = "it also counts while the work does not run";

/* What one counter's samples give in one loop. A value is spread evenly over its sample, and each
 * of the sums is of value times time, unless the counter is a plain count. The segments of a frame
 * add up. */
struct sums {
    double amount, amount_ns; /* of the samples that touch the work */
    double weighted;          /* the same of another counter, each times its value of this one */
    double rest, rest_ns;     /* of the samples that do not */
    double inner, inner_ns;   /* of the samples in which the GPU surely worked throughout */
    double edge, edge_ns;     /* of the parts of other samples in which it may have worked */
    double gpu_ns;
};

static void add_sums(struct sums *to, const struct sums *more)
{
    *to = (struct sums){to->amount + more->amount,     to->amount_ns + more->amount_ns,
                        to->weighted + more->weighted, to->rest + more->rest,
                        to->rest_ns + more->rest_ns,   to->inner + more->inner,
                        to->inner_ns + more->inner_ns, to->edge + more->edge,
                        to->edge_ns + more->edge_ns,   to->gpu_ns + more->gpu_ns};
}

struct measuring {
    const struct pt_sampled_work *work;
    const struct pt_counter *counter; /* that is added up */
    const struct pt_counter *ratio;   /* that it weighs; or NULL */
    pt_doubles steps;                 /* working space */
    struct sums *frames;              /* the Nth sound loop of each segment, added up */
    size_t *found;                    /* for each segment */
    size_t flaws[FLAWS];
};

static const struct pt_readings *readings_of(const struct pt_sampled_loop *loop,
                                             const struct pt_counter *counter)
{
    PT_EACH (readings, &loop->readings)
        if (strcmp(readings->counter, counter->id) == 0)
            return readings;
    return NULL;
}

static double usual_step_ns(const pt_doubles *times_ns, pt_doubles *steps)
{
    for (steps->count = 0; steps->count + 1 < times_ns->count; steps->count++)
        steps->items[steps->count] =
            times_ns->items[steps->count + 1] - times_ns->items[steps->count];
    return pt_median(steps->items, steps->count);
}

static bool are_in_order(const struct pt_readings *readings)
{
    const double *times_ns = readings->times_ns.items;
    for (size_t i = 1; i < readings->times_ns.count; i++)
        if (!(times_ns[i] > times_ns[i - 1]) || !isfinite(times_ns[i] - times_ns[i - 1]))
            return false;
    return readings->times_ns.count > 1 && readings->times_ns.count == readings->values.count;
}

static bool are_alongside(const struct pt_readings *one, const struct pt_readings *other)
{
    return are_in_order(other) && one->times_ns.count == other->times_ns.count &&
           memcmp(one->times_ns.items, other->times_ns.items,
                  one->times_ns.count * sizeof *one->times_ns.items) == 0;
}

static enum flaw add_up(struct measuring *measuring, const struct pt_sampled_loop *loop,
                        struct sums *sums)
{
    const struct pt_readings *own = readings_of(loop, measuring->counter);
    const struct pt_readings *ratio = measuring->ratio ? readings_of(loop, measuring->ratio) : own;
    if (!own || !ratio)
        return NO_SAMPLES;
    if (loop->disturbed)
        return DISTURBED;
    if (!are_in_order(own) || !are_alongside(own, ratio))
        return GAPS;
    const double usual_ns = usual_step_ns(&own->times_ns, &measuring->steps);
    const double start_ns = (double)loop->start_ns, end_ns = (double)loop->end_ns;
    /* The GPU's time lies somewhere between the submit and the end of the wait. */
    const double gpu_ns = fmin((double)loop->gpu_ns, end_ns - start_ns);
    double covered_ns = start_ns;
    *sums = (struct sums){.gpu_ns = gpu_ns};
    for (size_t i = 1; i < own->times_ns.count; i++) {
        const double from_ns = own->times_ns.items[i - 1], to_ns = own->times_ns.items[i];
        const double value = own->values.items[i], length_ns = to_ns - from_ns;
        const double amount =
            measuring->counter->sampling == PT_SAMPLED_COUNT ? value : value * length_ns;
        const double overlap_ns = fmin(to_ns, end_ns) - fmax(from_ns, start_ns);
        if (from_ns < 0 || to_ns > (double)loop->length_ns || !isfinite(amount) ||
            length_ns > longest_step * usual_ns)
            continue;
        if (overlap_ns <= 0) {
            sums->rest += amount;
            sums->rest_ns += length_ns;
            continue;
        }
        if (from_ns > covered_ns)
            return GAPS;
        covered_ns = to_ns;
        sums->amount += amount;
        sums->amount_ns += length_ns;
        /* A driver may give no number for a ratio of nothing. */
        sums->weighted += amount != 0 ? amount * ratio->values.items[i] : 0;
        if (from_ns >= end_ns - gpu_ns && to_ns <= start_ns + gpu_ns) {
            sums->inner += amount;
            sums->inner_ns += length_ns;
        } else {
            sums->edge += value * overlap_ns;
            sums->edge_ns += overlap_ns;
        }
    }
    return covered_ns >= end_ns && sums->amount_ns > 0 && sums->rest_ns > 0 &&
                   isfinite(sums->weighted)
               ? SOUND
               : GAPS;
}

/* Returns how many loops of the whole work are left. */
static size_t gather(struct measuring *measuring)
{
    const struct pt_sampled_work *work = measuring->work;
    size_t count = work->segments ? SIZE_MAX : 0;
    memset(measuring->frames, 0, work->loops.count * sizeof *measuring->frames);
    memset(measuring->found, 0, work->segments * sizeof *measuring->found);
    memset(measuring->flaws, 0, sizeof measuring->flaws);
    PT_EACH (loop, &work->loops) {
        const uint32_t segment = (*loop)->segment - work->first_segment;
        struct sums sums;
        const enum flaw flaw =
            segment < work->segments ? add_up(measuring, *loop, &sums) : NO_SAMPLES;
        if (flaw == SOUND)
            add_sums(&measuring->frames[measuring->found[segment]++], &sums);
        else
            measuring->flaws[flaw]++;
    }
    for (uint32_t i = 0; i < work->segments; i++)
        count = PT_MIN(count, measuring->found[i]);
    return count;
}

/* Loops that sampled other counters are no flaw of this one. */
static const char *main_flaw(const struct measuring *measuring)
{
    enum flaw worst = NO_SAMPLES;
    for (enum flaw flaw = DISTURBED; flaw < FLAWS; flaw++)
        if (measuring->flaws[flaw] > (worst == NO_SAMPLES ? 0 : measuring->flaws[worst]))
            worst = flaw;
    return flaw_texts[worst];
}

/* A sample at an edge is partly idle. In a share of time that lowers the value, and in a ratio of
 * two counts it does not, but no driver says which a counter is. So only inner samples give the
 * mean, and its margin reaches to what the edges would give in either case. */
static void estimate_level(struct measuring *measuring, size_t count, struct pt_sampled_value *out)
{
    struct pt_tally inner = {0}, as_share = {0}, as_ratio = {0}, rest = {0};
    for (const struct sums *sums = measuring->frames; sums < measuring->frames + count; sums++) {
        if (!(sums->gpu_ns > 0) || sums->inner_ns < least_cover * sums->gpu_ns) {
            measuring->flaws[sums->gpu_ns > 0 ? TOO_SHORT : UNTIMED]++;
            continue;
        }
        const double at_edges = sums->edge_ns > 0 ? sums->edge / sums->edge_ns : 0;
        pt_tally_add(&inner, sums->inner / sums->inner_ns);
        pt_tally_add(&as_share, sums->amount / sums->gpu_ns);
        pt_tally_add(&as_ratio,
                     (sums->inner + at_edges * (sums->gpu_ns - sums->inner_ns)) / sums->gpu_ns);
        pt_tally_add(&rest, sums->rest / sums->rest_ns);
    }
    if (inner.count < PT_FEWEST_SAMPLED_LOOPS)
        return;
    /* One that stays up at rest, as a clock does, is no share of the time at work. */
    const bool may_be_share = fabs(rest.mean) < fabs(inner.mean) / 2 || rest.mean == 0;
    out->value = pt_tally_estimate(&inner);
    out->value.margin +=
        fmax(fabs(as_ratio.mean - inner.mean), may_be_share ? fabs(as_share.mean - inner.mean) : 0);
}

static void estimate_amount(struct measuring *measuring, size_t count, struct pt_sampled_value *out)
{
    const struct pt_estimate time_ns = measuring->work->time_ns;
    struct pt_tally values = {0};
    double amount = 0, doubt = 0;
    for (const struct sums *sums = measuring->frames; sums < measuring->frames + count; sums++) {
        amount += fabs(sums->amount);
        doubt += fabs(sums->rest) / sums->rest_ns * sums->amount_ns;
        if (measuring->ratio && sums->amount == 0)
            measuring->flaws[NOTHING_TO_DIVIDE_BY]++;
        else
            pt_tally_add(&values, measuring->ratio ? sums->weighted / sums->amount : sums->amount);
    }
    if (values.count < PT_FEWEST_SAMPLED_LOOPS)
        return;
    if (doubt > most_doubt * amount) {
        out->because = restless;
        return;
    }
    out->value = pt_tally_estimate(&values);
    out->value.margin += doubt > 0 ? doubt / amount * fabs(out->value.mean) : 0;
    if (out->counter->sampling != PT_SAMPLED_RATE)
        return;
    out->value.mean /= time_ns.mean;
    out->value.margin = hypot(out->value.margin, out->value.mean * time_ns.margin) / time_ns.mean;
    if (!isfinite(out->value.mean))
        *out = (struct pt_sampled_value){out->counter, PT_ABSENT, flaw_texts[UNTIMED]};
}

static void measure(struct measuring *measuring, const struct pt_counter *divisor,
                    struct pt_sampled_value *out)
{
    measuring->counter = divisor ? divisor : out->counter;
    measuring->ratio = divisor ? out->counter : NULL;
    *out = (struct pt_sampled_value){out->counter, PT_ABSENT, ""};
    const size_t count = gather(measuring);
    (measuring->counter->sampling == PT_SAMPLED_LEVEL ? estimate_level
                                                      : estimate_amount)(measuring, count, out);
    if (isnan(out->value.mean) && !*out->because)
        out->because = main_flaw(measuring);
}

static bool is_amount(const struct pt_counter *counter)
{
    return counter->sampling == PT_SAMPLED_COUNT || counter->sampling == PT_SAMPLED_RATE;
}

/* Why the counters, seen together, are all of no use; or NULL. Other work that most amounts show is
 * in the levels too, where it cannot be seen. */
static const char *common_flaw(const struct pt_sampled_value *values, size_t count)
{
    size_t spoiled = 0, clean = 0, zeroes = 0, others = 0;
    for (size_t i = 0; i < count; i++) {
        spoiled += is_amount(values[i].counter) && values[i].because == restless;
        clean += is_amount(values[i].counter) && values[i].value.mean > 0;
        zeroes += values[i].counter->sampling && values[i].value.mean == 0;
        others += values[i].counter->sampling && fabs(values[i].value.mean) > 0;
    }
    if (spoiled > PT_MAX(clean, 1))
        return "the GPU did other work between the loops";
    return !others && zeroes > most_zeroes ? "the driver gave zero for every counter" : NULL;
}

bool pt_sampled_measure(const struct pt_sampled_work *work, const struct pt_counter *known,
                        size_t known_count, struct pt_sampled_value *values, size_t count)
{
    struct measuring measuring = {work,
                                  .frames = calloc(work->loops.count + 1, sizeof *measuring.frames),
                                  .found = calloc(work->segments + 1ULL, sizeof *measuring.found)};
    bool ok = measuring.frames && measuring.found;
    PT_EACH (loop, &work->loops)
        PT_EACH (readings, &(*loop)->readings)
            ok = ok && PT_RESERVE(&measuring.steps, readings->times_ns.count);
    for (size_t i = 0; ok && i < count; i++) {
        const struct pt_counter *counter = values[i].counter, *divisor = NULL;
        for (size_t k = 0; counter->sampling == PT_SAMPLED_LEVEL && k < known_count; k++)
            if (is_amount(&known[k]) && strcmp(known[k].id, counter->per) == 0)
                divisor = &known[k];
        if (counter->sampling)
            measure(&measuring, divisor, &values[i]);
    }
    const char *flaw = ok ? common_flaw(values, count) : NULL;
    for (size_t i = 0; flaw && i < count; i++)
        if (values[i].counter->sampling)
            values[i] = (struct pt_sampled_value){values[i].counter, PT_ABSENT, flaw};
    PT_VEC_FREE(&measuring.steps);
    free(measuring.frames);
    free(measuring.found);
    return ok;
}
