/* From raw stamps to samples, verdicts, durations and the timeline. docs/numbers.md has the
 * definitions. */
#include "analysis/internal.h"

/* The kernel books a running program's time at its next tick. */
static const double booking_delay_ns = 5e6;

/* Working space. One loop of the whole frame is in `spans` at a time. */
struct frame {
    struct pt_summary *summary;
    struct pt_summary_notes *notes;
    struct pt_span *spans; /* for each work */
    struct pt_span *sorted;
    double *values; /* for each sample */
};

static bool gives_samples(const struct pt_replay *replay)
{
    return replay->job.mode == PT_MODE_TIMING && !replay->job.pilot && replay->stamps.count > 0;
}

static const struct pt_stamps *stamps_of(const struct pt_replay *replay, uint32_t segment,
                                         uint32_t loop)
{
    return &replay->stamps.items[(size_t)segment * replay->job.loops + loop];
}

/* Lays the loop's segments end to end, and returns its Total. */
static double lay_out(struct frame *frame, const struct pt_replay *replay, uint32_t loop)
{
    for (size_t i = 0; i < replay->outcome.works; i++)
        frame->spans[i] = (struct pt_span){NAN, NAN};
    double total_ns = NAN;
    for (uint32_t segment = 0; segment < replay->outcome.segments; segment++) {
        const struct pt_stamps *stamps = stamps_of(replay, segment, loop);
        double origin_ns = isnan(total_ns) ? 0 : total_ns;
        for (size_t i = 0; i < stamps->start_ns.count; i++) {
            uint64_t start = stamps->start_ns.items[i], end = stamps->end_ns.items[i];
            if (end == PT_NO_STAMP || start > end) {
                frame->notes->untimed_because = stamps->absent_because;
                continue;
            }
            frame->spans[stamps->first_work + i] =
                (struct pt_span){origin_ns + (double)start, origin_ns + (double)end};
            total_ns = fmax(total_ns, origin_ns + (double)end);
        }
    }
    return total_ns;
}

static int by_start(const void *left, const void *right)
{
    double a = ((const struct pt_span *)left)->start_ns;
    double b = ((const struct pt_span *)right)->start_ns;
    return (a > b) - (a < b);
}

/* Leaves the union of the stages' spans in `sorted`, and returns how many pieces it has. */
static size_t unite(struct frame *frame)
{
    size_t count = 0, pieces = 0;
    PT_EACH (stage, &frame->summary->stages) {
        struct pt_span span = frame->spans[pt_work_index(frame->summary, stage->work)];
        if (!isnan(span.end_ns))
            frame->sorted[count++] = span;
    }
    qsort(frame->sorted, count, sizeof *frame->sorted, by_start);
    for (size_t i = 0; i < count; i++) {
        struct pt_span span = frame->sorted[i];
        if (pieces > 0 && span.start_ns <= frame->sorted[pieces - 1].end_ns)
            frame->sorted[pieces - 1].end_ns = fmax(frame->sorted[pieces - 1].end_ns, span.end_ns);
        else
            frame->sorted[pieces++] = span;
    }
    return pieces;
}

static double active_time(struct frame *frame)
{
    size_t pieces = unite(frame);
    double active_ns = pieces ? 0 : NAN;
    for (size_t i = 0; i < pieces; i++)
        active_ns += frame->sorted[i].end_ns - frame->sorted[i].start_ns;
    return active_ns;
}

static void note_durations(struct frame *frame, size_t sample)
{
    double previous_end_ns[PT_MAX_QUEUES] = {0};
    PT_EACH (stage, &frame->summary->stages) {
        struct pt_span span = frame->spans[pt_work_index(frame->summary, stage->work)];
        double *previous = &previous_end_ns[stage->work->queue];
        stage->samples_ns[sample] = pt_stage_duration_ns(span, *previous);
        *previous = fmax(*previous, span.end_ns);
    }
}

struct contention {
    double taken_ns, wall_ns, most_ns;
    const char *name;
};

static void add_contention(struct contention *contention, const struct pt_replay *replay,
                           uint32_t loop)
{
    for (uint32_t segment = 0; segment < replay->outcome.segments; segment++) {
        const struct pt_stamps *stamps = stamps_of(replay, segment, loop);
        double part_ns = stamps->contention_share * (double)stamps->wall_ns;
        if (part_ns > contention->most_ns)
            contention->name = stamps->other_program;
        contention->most_ns = fmax(contention->most_ns, part_ns);
        contention->taken_ns += part_ns;
        contention->wall_ns += (double)stamps->wall_ns;
    }
}

/* The name of a program that disturbed the loop, which may be "", or NULL if none did. */
static const char *find_other_program(const struct pt_replay *replay, uint32_t loop)
{
    if (replay->outcome.contention_share > PT_CONTENTION_LIMIT)
        return replay->outcome.other_program;
    /* A short loop is also judged by those after it, or, at the replay's end, before it. */
    struct contention contention = {.name = ""};
    uint32_t loops = replay->job.loops;
    for (uint32_t i = loop; i < loop + loops && contention.wall_ns < booking_delay_ns; i++) {
        add_contention(&contention, replay, i < loops ? i : loop - 1 - (i - loops));
        if (contention.taken_ns > PT_CONTENTION_LIMIT * contention.wall_ns)
            return contention.name;
    }
    return NULL;
}

static double others_share(const struct pt_replay *replay, uint32_t loop)
{
    struct contention contention = {.name = ""};
    add_contention(&contention, replay, loop);
    return fmax(replay->outcome.contention_share, contention.taken_ns / contention.wall_ns);
}

static bool has_too_few_clean(const struct pt_summary *summary)
{
    size_t clean_replays = 0;
    uint32_t last = UINT32_MAX;
    PT_EACH (sample, &summary->samples) {
        if (sample->verdict == PT_SAMPLE_KEPT && sample->replay != last) {
            last = sample->replay;
            clean_replays++;
        }
    }
    return clean_replays < PT_MIN(summary->replays, 2);
}

static void take_samples(struct frame *frame)
{
    struct pt_summary *summary = frame->summary;
    struct pt_tally clock = {0};
    uint32_t launch = 0;
    PT_EACH (replay, &summary->profile->replays) {
        if (!gives_samples(replay))
            continue;
        if (!summary->replays)
            summary->held = pt_profile_launch(summary->profile, replay);
        summary->launches += !replay->launch || replay->launch != launch;
        launch = replay->launch;
        for (uint32_t loop = 0; loop < replay->job.loops; loop++) {
            struct pt_sample *sample = &summary->samples.items[summary->samples.count];
            const char *other_program = find_other_program(replay, loop);
            *sample =
                (struct pt_sample){.replay = (uint32_t)summary->replays,
                                   .launch = launch,
                                   .verdict = other_program ? PT_SAMPLE_CONTENDED : PT_SAMPLE_KEPT,
                                   .other_program = other_program ? other_program : ""};
            sample->others_share = others_share(replay, loop);
            sample->total_ns = lay_out(frame, replay, loop);
            sample->active_ns = active_time(frame);
            note_durations(frame, summary->samples.count++);
        }
        pt_clock_range_add(&summary->clock, &replay->outcome);
        summary->replays++;
        summary->restored = replay->job.restore;
        if (replay->outcome.unchecked_because && *replay->outcome.unchecked_because)
            summary->unchecked_because = replay->outcome.unchecked_because;
        summary->evidence = summary->unchecked_because ? "" : replay->outcome.evidence;
        if (replay->outcome.clock_mhz > 0)
            pt_tally_add(&clock, replay->outcome.clock_mhz);
    }
    summary->clock_mhz = pt_tally_mean(&clock);
    pt_excuse_samples(summary, frame->values);
    frame->notes->too_few_clean = has_too_few_clean(summary);
}

/* The end of the run of samples that share the replay of the sample `first`. */
static size_t replay_end(const struct pt_summary *summary, size_t first)
{
    size_t end = first;
    while (end < summary->samples.count &&
           summary->samples.items[end].replay == summary->samples.items[first].replay)
        end++;
    return end;
}

static void drop_outliers(struct frame *frame)
{
    struct pt_summary *summary = frame->summary;
    struct pt_sample *samples = summary->samples.items;
    for (size_t first = 0, end; first < summary->samples.count; first = end) {
        size_t count = 0;
        end = replay_end(summary, first);
        for (size_t i = first; i < end; i++)
            if (samples[i].verdict == PT_SAMPLE_KEPT && !isnan(samples[i].total_ns))
                frame->values[count++] = samples[i].total_ns;
        double limit_ns = pt_outlier_limit(frame->values, count);
        for (size_t i = first; i < end; i++) {
            if (samples[i].verdict == PT_SAMPLE_KEPT && samples[i].total_ns > limit_ns)
                samples[i].verdict = PT_SAMPLE_OUTLIER;
            summary->kept += samples[i].verdict == PT_SAMPLE_KEPT;
            summary->dropped_contended += samples[i].verdict == PT_SAMPLE_CONTENDED;
            summary->dropped_outlier += samples[i].verdict == PT_SAMPLE_OUTLIER;
        }
    }
}

static bool counts(const struct pt_summary_notes *notes, const struct pt_sample *sample)
{
    return sample->verdict == PT_SAMPLE_KEPT ||
           (sample->verdict == PT_SAMPLE_CONTENDED && notes->too_few_clean);
}

/* Leaves each replay's mean in the notes' `means` and `blocks`, and returns their number. */
static size_t list_blocks(const struct pt_summary *summary, const struct pt_summary_notes *notes,
                          const double *values)
{
    size_t count = 0;
    for (size_t i = 0; i < summary->samples.count;) {
        const uint32_t launch = summary->samples.items[i].launch;
        struct pt_tally loops = {0};
        for (size_t end = replay_end(summary, i); i < end; i++)
            if (counts(notes, &summary->samples.items[i]))
                pt_tally_add(&loops, values[i]);
        if (loops.count) {
            notes->means[count] = loops.mean;
            notes->blocks[count++] = (struct pt_loop_block){launch, loops.mean};
        }
    }
    return count;
}

static struct pt_series series_of(const struct pt_summary *summary,
                                  const struct pt_summary_notes *notes, const double *values)
{
    return pt_series_of(notes->means, list_blocks(summary, notes, values));
}

/* Without a held frame, each replay was a launch of its own. */
struct pt_estimate pt_estimate_samples(const struct pt_summary *summary,
                                       const struct pt_summary_notes *notes, const double *values,
                                       size_t stages)
{
    const struct pt_series series = series_of(summary, notes, values);
    const double deviation_ns = pt_launches_time_deviation_ns(notes->speed_spread, series.mean,
                                                              stages, summary->profile->gpu.is_cpu);
    struct pt_estimate estimate =
        summary->held ? pt_launches_estimate(notes->blocks, series.count, deviation_ns)
                      : pt_series_estimate(series, &summary->calibration);
    if (summary->shared > 0)
        estimate.margin += summary->shared * estimate.mean;
    return estimate;
}

static struct pt_estimate estimate_share(const struct pt_summary *summary,
                                         const struct pt_summary_notes *notes,
                                         const double *values_ns, double whole)
{
    for (size_t i = 0; i < summary->samples.count; i++) {
        const double total_ns = summary->samples.items[i].total_ns;
        notes->shares[i] = total_ns > 0 ? whole * values_ns[i] / total_ns : NAN;
    }
    const struct pt_series series = series_of(summary, notes, notes->shares);
    return summary->held ? pt_launches_estimate(
                               notes->blocks, series.count,
                               pt_launches_share_deviation(notes->blocks, series.count, whole))
                         : pt_series_estimate(series, NULL);
}

double pt_share_margin(const struct pt_summary *summary, const struct pt_summary_notes *notes,
                       const double *values_ns)
{
    return estimate_share(summary, notes, values_ns, 1).margin;
}

/* By each replay's median, since one late wake-up doubles so short a time. */
static void read_calibration(struct frame *frame)
{
    struct pt_summary *summary = frame->summary;
    size_t replays = 0, sample = 0;
    PT_EACH (replay, &summary->profile->replays) {
        size_t count = 0;
        for (uint32_t loop = 0;
             gives_samples(replay) && loop < replay->job.loops && sample < summary->samples.count;
             loop++)
            if (counts(frame->notes, &summary->samples.items[sample++]) &&
                stamps_of(replay, 0, loop)->calibration_ns > 0)
                frame->values[count++] = stamps_of(replay, 0, loop)->calibration_ns;
        if (count)
            frame->notes->means[replays++] = pt_median(frame->values, count);
    }
    summary->calibration = pt_series_of(frame->notes->means, replays);
}

/* On a CPU driver a stamp costs a round of the rasteriser's threads, which a pass has anyway. */
double pt_stamp_cost_ns(const struct pt_summary *summary, const struct pt_stage *stage)
{
    const double round_ns = 0.15e6;
    return summary->held && summary->profile->gpu.is_cpu && stage->work->kind != PT_WORK_RENDER &&
                   stage->duration.mean > 0
               ? fmin(stage->duration.mean, round_ns)
               : 0;
}

static void estimate(struct frame *frame)
{
    struct pt_summary *summary = frame->summary;
    const struct pt_sample *samples = summary->samples.items;
    frame->notes->speed_spread =
        pt_launches_time_spread(summary->profile->calibration, summary->profile->gpu.is_cpu);
    for (size_t i = 0; i < summary->samples.count; i++)
        frame->values[i] = samples[i].total_ns;
    summary->total =
        pt_estimate_samples(summary, frame->notes, frame->values, summary->stages.count);
    summary->launch_spread =
        pt_launches_time_deviation_ns(frame->notes->speed_spread, summary->total.mean,
                                      summary->stages.count, summary->profile->gpu.is_cpu) /
        summary->total.mean;
    summary->wander = fmax(pt_series_wander(summary->calibration),
                           pt_series_wander(series_of(summary, frame->notes, frame->values)));
    for (size_t i = 0; i < summary->samples.count; i++)
        frame->values[i] = samples[i].active_ns;
    summary->active =
        pt_estimate_samples(summary, frame->notes, frame->values, summary->stages.count);
    frame->notes->utilisation = estimate_share(summary, frame->notes, frame->values, 100);
    PT_EACH (stage, &summary->stages) {
        stage->duration = pt_estimate_samples(summary, frame->notes, stage->samples_ns, 1);
        stage->share = stage->duration.mean / summary->total.mean;
        stage->share_margin = pt_share_margin(summary, frame->notes, stage->samples_ns);
        summary->stamps_ns += pt_stamp_cost_ns(summary, stage);
        pt_estimate_widen(&stage->duration, pt_stamp_cost_ns(summary, stage));
    }
    pt_estimate_widen(&summary->total, summary->stamps_ns);
    pt_estimate_widen(&summary->active, summary->stamps_ns);
}

struct span_tally {
    struct pt_tally start, end;
};

static void tally_span(struct span_tally *tally, struct pt_span span)
{
    pt_tally_add(&tally->start, span.start_ns);
    pt_tally_add(&tally->end, span.end_ns);
}

static struct pt_span mean_span(const struct span_tally *tally)
{
    return (struct pt_span){pt_tally_mean(&tally->start), pt_tally_mean(&tally->end)};
}

/* Leaves the mean frame in `spans`. Replays weigh alike, as they do in Total, so that the
 * timeline ends where Total does. */
static bool average_spans(struct frame *frame)
{
    const struct pt_summary *summary = frame->summary;
    size_t works = summary->profile->works.count;
    struct span_tally *means = calloc(2 * works + 1, sizeof *means);
    if (!means)
        return false;
    struct span_tally *loops = means + works;
    const struct pt_sample *sample = summary->samples.items;
    PT_EACH (replay, &summary->profile->replays) {
        for (uint32_t loop = 0; gives_samples(replay) && loop < replay->job.loops; loop++) {
            if (!counts(frame->notes, sample++))
                continue;
            lay_out(frame, replay, loop);
            for (size_t i = 0; i < works; i++)
                tally_span(&loops[i], frame->spans[i]);
        }
        for (size_t i = 0; i < works; i++) {
            tally_span(&means[i], mean_span(&loops[i]));
            loops[i] = (struct span_tally){0};
        }
    }
    for (size_t i = 0; i < works; i++)
        frame->spans[i] = mean_span(&means[i]);
    free(means);
    return true;
}

static bool draw_timeline(struct frame *frame)
{
    struct pt_summary *summary = frame->summary;
    PT_EACH (stage, &summary->stages)
        stage->span = frame->spans[pt_work_index(summary, stage->work)];
    PT_EACH (submit, &summary->submits)
        submit->span = frame->spans[pt_work_index(summary, submit->work)];
    size_t pieces = unite(frame);
    double before_ns = 0;
    for (size_t i = 0; i < pieces; i++) {
        if (!PT_APPEND(&summary->busy, (struct pt_busy){frame->sorted[i], before_ns}))
            return false;
        before_ns += frame->sorted[i].end_ns - frame->sorted[i].start_ns;
    }
    return true;
}

bool pt_add_timing(struct pt_summary *summary, struct pt_summary_notes *notes)
{
    size_t samples = 1, works = summary->profile->works.count + 1; /* never allocate nothing */
    PT_EACH (replay, &summary->profile->replays)
        samples += gives_samples(replay) ? replay->job.loops : 0;
    struct frame frame = {summary, notes, calloc(works, sizeof *frame.spans),
                          calloc(works, sizeof *frame.sorted),
                          calloc(samples, sizeof *frame.values)};
    notes->means = calloc(summary->profile->replays.count + 1, sizeof *notes->means);
    notes->blocks = calloc(summary->profile->replays.count + 1, sizeof *notes->blocks);
    notes->shares = calloc(samples, sizeof *notes->shares);
    bool ok = notes->means && notes->blocks && notes->shares && frame.spans && frame.sorted &&
              frame.values && PT_RESERVE(&summary->samples, samples);
    PT_EACH (stage, &summary->stages) {
        stage->samples_ns = ok ? calloc(samples, sizeof *stage->samples_ns) : NULL;
        ok = stage->samples_ns;
    }
    if (ok) {
        take_samples(&frame);
        drop_outliers(&frame);
        summary->other_program = summary->dropped_contended ? pt_main_other_program(summary) : "";
        read_calibration(&frame);
        estimate(&frame);
        ok = average_spans(&frame) && draw_timeline(&frame);
    }
    free(frame.spans);
    free(frame.sorted);
    free(frame.values);
    return ok;
}
