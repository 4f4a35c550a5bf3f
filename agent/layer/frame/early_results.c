#include "agent/layer/frame/early_results.h"

#include "wire/rpc.h"

enum need {
    NOTHING,
    FIRST,
    SECOND,
    REPEAT,
    LOOPS,
};

static enum need need_of(const struct pt_segment *segment, const struct pt_job *job)
{
    if (((job->experiment || job->look == PT_LOOK_IMAGE) &&
         job->work - segment->first_work >= segment->works.count) ||
        (job->mode >= PT_MODE_HARDWARE && !segment->offers_counters))
        return NOTHING;
    if (pt_job_changes_frame(job) || job->look || job->experiment == PT_EXPERIMENT_COUNT_DRAWS ||
        (job->loops && job->mode != PT_MODE_STATISTICS))
        return LOOPS;
    return job->restore ? REPEAT : job->loops ? SECOND : FIRST;
}

static bool make_key(const struct pt_job *job, pt_bytes *key)
{
    const struct pt_job essence = {.mode = job->mode,
                                   .loops = job->loops > 0,
                                   .period_ns = job->period_ns,
                                   .round = job->round,
                                   .isolate = job->isolate,
                                   .replacements = job->replacements,
                                   .counters = job->counters,
                                   .experiment = job->experiment,
                                   .work = job->work,
                                   .draws = job->draws,
                                   .pipeline = job->pipeline,
                                   .alone = job->alone,
                                   .look = job->look,
                                   .place = job->place,
                                   .layer = job->layer};
    return pt_pack_record(key, PT_RECORD(JOB, .job = essence));
}

static bool has_key(const struct pt_early_run *early, const pt_bytes *key)
{
    return early->key.count == key->count && memcmp(early->key.items, key->items, key->count) == 0;
}

static bool differ(const struct pt_run *one, const struct pt_run *other)
{
    for (size_t i = 0; i < one->records.count; i++) {
        const pt_doubles *values = &one->records.items[i].as.counts.values;
        if (memcmp(values->items, other->records.items[i].as.counts.values.items,
                   values->count * sizeof *values->items) != 0)
            return true;
    }
    return one->screenshot.picture.hash != other->screenshot.picture.hash;
}

static bool is_spare(const struct pt_early_results *results, const struct pt_early_run *wanted)
{
    PT_EACH (early, &results->runs)
        if (wanted->restore && !early->restore && !results->drifts && has_key(early, &wanted->key))
            return true;
    return false;
}

static bool add_run(struct pt_early_results *results, struct pt_segment *segment, struct pt_job job)
{
    struct pt_early_run wanted = {.restore = job.restore, .is_timing = job.mode == PT_MODE_TIMING};
    const bool ok = PT_ALLOCATED(make_key(&job, &wanted.key) && PT_RESERVE(&results->runs, 1));
    if (!ok || is_spare(results, &wanted)) {
        PT_VEC_FREE(&wanted.key);
        return ok;
    }
    job.picture = PT_PICTURE_PIXELS;
    const bool ran = pt_job_run(segment, &job, NULL, &wanted.run);
    wanted.failure = ran ? NULL : strdup(pt_failure_take());
    results->runs.items[results->runs.count++] = wanted;
    return PT_ALLOCATED(ran || wanted.failure);
}

bool pt_early_results_fill(struct pt_early_results *results, struct pt_segment *segment,
                           const pt_jobs *jobs)
{
    const struct pt_job repeat = {PT_MODE_STATISTICS, .restore = true,
                                  .picture = PT_PICTURE_PIXELS};
    results->drifts = differ(&segment->first, &segment->second);
    bool ok = !results->drifts || pt_loop(segment, &repeat, NULL, &results->repeat);
    PT_EACH (job, jobs)
        ok = ok && (need_of(segment, job) != LOOPS || add_run(results, segment, *job));
    return ok;
}

static struct pt_portion take_loops(struct pt_early_results *results, const struct pt_job *job)
{
    struct pt_portion portion = {.kind = PT_PORTION_MISSING};
    const uint32_t count = PT_MAX(job->loops, 1);
    pt_bytes key = {0};
    if (!make_key(job, &key))
        return portion;
    PT_EACH (early, &results->runs) {
        uint32_t *taken = &early->taken[job->restore];
        if (!has_key(early, &key) || (results->drifts && early->restore != job->restore) ||
            (!early->failure && early->run.loops - *taken < count))
            continue;
        portion =
            (struct pt_portion){PT_PORTION_MEASURED, &early->run, *taken, count, early->failure};
        *taken += early->failure ? 0 : count;
        break;
    }
    PT_VEC_FREE(&key);
    return portion;
}

struct pt_portion pt_early_results_take(struct pt_early_results *results,
                                        const struct pt_segment *segment, const struct pt_job *job)
{
    const enum need need = need_of(segment, job);
    if (need == NOTHING)
        return (struct pt_portion){.kind = PT_PORTION_NONE};
    if (need >= REPEAT && segment->device)
        return (struct pt_portion){.kind = PT_PORTION_TO_RUN};
    if (need == LOOPS)
        return take_loops(results, job);
    const struct pt_run *run = need == FIRST                       ? &segment->first
                               : need == REPEAT && results->drifts ? &results->repeat
                                                                   : &segment->second;
    return (struct pt_portion){PT_PORTION_MEASURED, run, .count = job->mode == PT_MODE_STATISTICS};
}

uint32_t pt_early_results_timed_loops(const struct pt_early_results *results)
{
    uint32_t fewest = UINT32_MAX;
    PT_EACH (early, &results->runs)
        if (early->is_timing && !early->failure)
            fewest = PT_MIN(fewest, early->run.loops);
    return fewest;
}

void pt_early_results_free(struct pt_early_results *results)
{
    PT_EACH (early, &results->runs) {
        PT_VEC_FREE(&early->key);
        pt_run_free(&early->run);
        free(early->failure);
    }
    PT_VEC_FREE(&results->runs);
    pt_run_free(&results->repeat);
}
