/* Each counter's value for each stage and for the frame. */
#include "analysis/internal.h"

#include "analysis/sampled.h"
#include "base/patterns.h"

#include <string.h>

/* One counter's values: over the executions of one replay, and over the replays. */
struct tallies {
    struct pt_tally *executions, *replays; /* for each work */
    struct pt_tally frame;
};

/* The frame's value in one replay, built up work by work. */
struct frame_value {
    double sum, weight;
    size_t present, absent;
};

static void add_work(struct frame_value *frame, const struct pt_counter *counter,
                     const struct pt_tally *executions, double time_ns)
{
    double weight = counter->type == PT_COUNTER_AVG ? time_ns : 1;
    if (executions->count == 0 || isnan(weight)) {
        frame->absent++;
        return;
    }
    frame->present++;
    frame->sum += executions->mean * weight;
    frame->weight += weight;
}

static void end_replay(const struct pt_summary *summary, struct pt_frame_counter *out,
                       struct tallies *tallies)
{
    const struct pt_counter *counter = out->counter;
    struct frame_value frame = {0};
    if (counter->whole_buffer) {
        PT_EACH (submit, &summary->submits)
            add_work(&frame, counter, &tallies->executions[pt_work_index(summary, submit->work)],
                     submit->span.end_ns - submit->span.start_ns);
    } else {
        PT_EACH (stage, &summary->stages)
            add_work(&frame, counter, &tallies->executions[pt_work_index(summary, stage->work)],
                     stage->duration.mean);
    }
    if (frame.present) {
        pt_tally_add(&tallies->frame,
                     counter->type == PT_COUNTER_AVG ? frame.sum / frame.weight : frame.sum);
        out->partial |= frame.absent > 0;
    }
    for (size_t i = 0; i < summary->profile->works.count; i++) {
        pt_tally_add(&tallies->replays[i], pt_tally_mean(&tallies->executions[i]));
        tallies->executions[i] = (struct pt_tally){0};
    }
}

static void gather(const struct pt_summary *summary, struct pt_frame_counter *out,
                   struct tallies *tallies)
{
    PT_EACH (replay, &summary->profile->replays) {
        /* In a frame that drifts, only the first execution counts the app's true work. */
        if ((summary->drift || summary->restored) && pt_replay_looped(summary->profile, replay) &&
            !out->counter->hardware)
            continue;
        PT_EACH (counts, &replay->counts) {
            if (strcmp(counts->counter, out->counter->id) != 0)
                continue;
            for (size_t i = 0; i < counts->values.count; i++)
                if (isfinite(counts->values.items[i]))
                    pt_tally_add(&tallies->executions[counts->first_work + i],
                                 counts->values.items[i]);
            if (*counts->absent_because)
                out->because = counts->absent_because;
        }
        end_replay(summary, out, tallies);
    }
    out->value = pt_tally_estimate(&tallies->frame);
}

static const char *why_missing(const struct pt_summary *summary, bool needs_timing)
{
    const struct pt_task *tasks = summary->profile->tasks;
    if (needs_timing && tasks[PT_TASK_TIMING].status.state != PT_TASK_DONE)
        return "the Timing task has not finished";
    if (!needs_timing && tasks[PT_TASK_COUNTERS].status.state != PT_TASK_DONE)
        return "the Counters task has not finished";
    if (summary->stages.count == 0)
        return "the frame has no stages";
    return needs_timing ? "it needs times that the device did not give"
                        : "the device gave no value";
}

static struct pt_frame_counter measure(struct pt_summary *summary,
                                       const struct pt_summary_notes *notes,
                                       const struct pt_counter *counter, struct pt_tally *space)
{
    size_t works = summary->profile->works.count;
    struct pt_frame_counter out = {.counter = counter, .because = ""};
    struct tallies tallies = {.executions = space, .replays = space + works};
    memset(space, 0, 2 * works * sizeof *space);
    if (strcmp(out.counter->id, "gpu_utilisation") == 0)
        out.value = notes->utilisation;
    else
        gather(summary, &out, &tallies);
    PT_EACH (stage, &summary->stages)
        stage->counters[summary->counters.count] =
            pt_tally_estimate(&tallies.replays[pt_work_index(summary, stage->work)]);

    if (!isnan(out.value.mean) && !out.partial)
        out.because = "";
    else if (!*out.because)
        out.because = why_missing(summary, out.counter->type == PT_COUNTER_AVG);
    return out;
}

/* A value that is absent may hide some work. */
static bool is_used(const struct pt_profile *profile, const struct pt_counter *counter)
{
    PT_EACH (replay, &profile->replays)
        PT_EACH (counts, &replay->counts) {
            if (strcmp(counts->counter, counter->id) != 0)
                continue;
            for (size_t i = 0; i < counts->values.count; i++)
                if (counts->values.items[i] != 0 &&
                    profile->works.items[counts->first_work + i].kind != PT_WORK_SUBMIT)
                    return true;
        }
    return false;
}

static bool is_shown(const struct pt_profile *profile, const struct pt_counter *counter)
{
    PT_EACH (pattern, &profile->settings.counters)
        if (strcasecmp(*pattern, counter->id) == 0)
            return true;
    return pt_patterns_choose(&profile->settings.counters, counter->id) &&
           (!counter->optional || is_used(profile, counter));
}

/* Leaves a value for each of the summary's counters. */
static bool sample(const struct pt_summary *summary, const struct pt_sampled_work *work,
                   struct pt_sampled_value *values)
{
    for (size_t i = 0; i < summary->counters.count; i++)
        values[i] = (struct pt_sampled_value){summary->counters.items[i].counter, PT_ABSENT, ""};
    return pt_sampled_measure(work, summary->profile->counters.items,
                              summary->profile->counters.count, values, summary->counters.count);
}

static bool add_loops(struct pt_sampled_work *work, const pt_sampled_loops *loops)
{
    PT_EACH (loop, loops)
        if (!PT_APPEND(&work->loops, loop))
            return false;
    return true;
}

static bool sample_frame(struct pt_summary *summary, struct pt_sampled_value *values)
{
    struct pt_sampled_work work = {.segments = summary->segments, .time_ns = summary->total};
    bool ok = true;
    PT_EACH (replay, &summary->profile->replays)
        ok = ok && add_loops(&work, &replay->sampled_loops);
    ok = ok && sample(summary, &work, values);
    for (size_t i = 0; ok && work.loops.count && i < summary->counters.count; i++) {
        const struct pt_counter *counter = values[i].counter;
        const bool waits = counter->sampling == PT_SAMPLED_RATE && isnan(summary->total.mean);
        if (counter->sampling)
            summary->counters.items[i] = (struct pt_frame_counter){
                counter, values[i].value,
                .because = waits ? why_missing(summary, true) : values[i].because};
    }
    PT_VEC_FREE(&work.loops);
    return ok;
}

static bool sample_pass(const struct pt_summary *summary, struct pt_stage *stage,
                        struct pt_sampled_value *values)
{
    const struct pt_pass_loops *pass = pt_profile_pass_loops(summary->profile, stage->work);
    struct pt_sampled_work work = {
        .first_segment = stage->work->segment, .segments = 1, .time_ns = stage->duration};
    if (!pass)
        return true;
    stage->unsampled = (const char **)calloc(summary->counters.count + 1, sizeof *stage->unsampled);
    const bool ok =
        stage->unsampled && add_loops(&work, &pass->loops) && sample(summary, &work, values);
    for (size_t i = 0; ok && i < summary->counters.count; i++) {
        stage->unsampled[i] = values[i].because;
        if (values[i].counter->sampling)
            stage->counters[i] = values[i].value;
    }
    PT_VEC_FREE(&work.loops);
    return ok;
}

static bool add_sampled(struct pt_summary *summary)
{
    struct pt_sampled_value *values = calloc(summary->counters.count + 1, sizeof *values);
    bool ok = values && sample_frame(summary, values);
    PT_EACH (stage, &summary->stages)
        ok = ok && sample_pass(summary, stage, values);
    free(values);
    return ok;
}

bool pt_add_counters(struct pt_summary *summary, const struct pt_summary_notes *notes)
{
    size_t count = summary->profile->counters.count;
    struct pt_tally *space = calloc(2 * summary->profile->works.count + 1, sizeof *space);
    bool ok = space;
    PT_EACH (stage, &summary->stages) {
        stage->counters = ok ? calloc(count + 1, sizeof *stage->counters) : NULL;
        ok = stage->counters;
    }
    PT_EACH (counter, &summary->profile->counters)
        if (ok && is_shown(summary->profile, counter))
            ok = PT_APPEND(&summary->counters, measure(summary, notes, counter, space));
    free(space);
    return ok && add_sampled(summary);
}

struct pt_frame_counter pt_stage_counter(const struct pt_summary *summary,
                                         const struct pt_stage *stage, size_t index)
{
    const struct pt_frame_counter *of_frame = &summary->counters.items[index];
    struct pt_frame_counter of = {of_frame->counter, stage->counters[index], .because = ""};
    if (of.counter->sampling)
        of.because = stage->unsampled ? stage->unsampled[index] : "the stage has not looped alone";
    else if (isnan(of.value.mean))
        of.because = *of_frame->because ? of_frame->because : "only the frame has a value";
    return of;
}
