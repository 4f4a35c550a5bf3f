#include "model/profile.h"
#include "wire/protocol.h"

#include <inttypes.h>

enum {
    /* Under a file's limit, which leaves room there for the logs and the tasks' states. */
    MOST_BYTES = 1000000000,
    RECORD_BYTES = 256, /* so that many empty records count too */
    MOST_FIGURES = 100000000,
    READINGS_FIGURES = 100, /* that a counter's samples in one loop count as */
    MOST_WORKS = 200000,
    MOST_REPLAYS = 10000,
    MOST_COUNTERS = 2000,
    MOST_STAGE_COUNTERS = 5000000,
    MOST_PIPELINES = 100000,
    MOST_EXPERIMENTS = 5000,
    MOST_NOTICES = 10000,
    MOST_LABELS = 256,
    MOST_ATTACHMENTS = 256,
    MOST_PATTERNS = 1000,
};

static bool within(uint64_t count, uint64_t limit, const char *what, struct pt_error *err)
{
    return count <= limit ||
           PT_FAIL(err, "the profile passes the limit of %" PRIu64 " %s", limit, what);
}

static bool stage_counters_fit(size_t works, size_t counters, struct pt_error *err)
{
    return within((uint64_t)works * counters, MOST_STAGE_COUNTERS, "stages times counters", err);
}

static bool counts_fit(const struct pt_profile *profile, const struct pt_record *record,
                       struct pt_error *err)
{
    const struct pt_work *work = &record->as.work;
    const size_t works = profile->pending_works.count + 1, counters = profile->counters.count;
    switch (record->type) {
    case PT_RECORD_SETTINGS:
        return within(record->as.settings.counters.count, MOST_PATTERNS, "counter patterns", err) &&
               within(record->as.settings.loops, PT_MAX_LOOPS, "samples asked for", err) &&
               within(record->as.settings.launches, PT_MAX_LAUNCHES, "launches asked for", err);
    case PT_RECORD_HELD:
        return within(profile->launches.count + 1, MOST_REPLAYS, "launches", err);
    case PT_RECORD_WORK:
        return within(works, MOST_WORKS, "submits and stages", err) &&
               stage_counters_fit(works, counters, err) &&
               within(work->queue + UINT64_C(1), PT_MAX_QUEUES, "queues", err) &&
               within(work->labels.count, MOST_LABELS, "labels around a stage", err) &&
               within(work->attachments.count, MOST_ATTACHMENTS, "attachments in a pass", err);
    case PT_RECORD_COUNTER:
        return within(counters + 1, MOST_COUNTERS, "counters", err) &&
               stage_counters_fit(profile->works.count, counters + 1, err);
    case PT_RECORD_PIPELINE:
        return within(profile->pipelines.count + 1, MOST_PIPELINES, "pipelines", err) &&
               within(record->as.pipeline.shaders.count, PT_MOST_SHADERS, "shaders in a pipeline",
                      err);
    case PT_RECORD_EXPERIMENTS:
        return within(profile->experiments.count + 1, MOST_EXPERIMENTS, "explained passes", err);
    case PT_RECORD_DRAW_LIST:
        return within(record->as.draw_list.first + record->as.draw_list.draws.count, PT_MAX_DRAWS,
                      "draws in a pass", err) &&
               within(profile->draw_lists.count + 1, MOST_EXPERIMENTS, "passes with their draws",
                      err);
    case PT_RECORD_PASS_LOOP:
        return within(profile->pass_loops.count + 1, MOST_EXPERIMENTS, "passes with their counters",
                      err);
    case PT_RECORD_THUMBNAIL:
        return within(profile->thumbnails.count + 1, PT_MOST_THUMBNAILS, "thumbnails", err) &&
               within(PT_MAX(record->as.thumbnail.of.columns, record->as.thumbnail.of.rows),
                      PT_MAX_PICTURE_SIDE, "pixels along a picture's side", err);
    case PT_RECORD_NOTICE:
        return within(profile->in_replay ? profile->pending.notices.count + 1
                                         : profile->notices.count + 1,
                      MOST_NOTICES, "warnings of a replay", err);
    case PT_RECORD_PICTURE:
        return within(PT_MAX(record->as.picture.width, record->as.picture.height),
                      PT_MAX_PICTURE_SIDE, "pixels along a picture's side", err);
    case PT_RECORD_REPLAY_END:
        return within(profile->replays.count + 1, MOST_REPLAYS, "replays", err) &&
               stage_counters_fit(works - 1, counters, err);
    default:
        return true;
    }
}

static uint64_t bytes_of(const struct pt_record *record)
{
    /* These only replace earlier ones, and must get through to say why a task has failed. */
    if (record->type == PT_RECORD_UNKNOWN || record->type == PT_RECORD_TASK ||
        record->type == PT_RECORD_LOG || record->type == PT_RECORD_PROGRESS)
        return 0;
    const uint64_t bytes =
        RECORD_BYTES + pt_schema_weight(pt_record_kinds[record->type].schema, &record->as);
    const size_t bars = record->type == PT_RECORD_BARS ? record->as.bars.end_ns.count : 0;
    return PT_MAX(bytes, bars * sizeof(struct pt_bar));
}

/* A few bytes can ask for many: stamps and counts need not cover the works. */
static uint64_t figures_of(const struct pt_replay *replay)
{
    const uint64_t loops = replay->stamps.count ? replay->job.loops : 0;
    return replay->outcome.works * (1 + loops + PT_MIN(replay->counts.count, MOST_COUNTERS));
}

/* Each counter is looked for among a loop's readings. */
static uint64_t figures_of_loop(const struct pt_sampled_loop *loop)
{
    return (loop->readings.count + UINT64_C(1)) * READINGS_FIGURES;
}

bool pt_limits_admit(struct pt_profile *profile, const struct pt_record *record,
                     struct pt_error *err)
{
    struct pt_load load = profile->load;
    load.bytes += bytes_of(record);
    if (record->type == PT_RECORD_REPLAY_END)
        load.figures += PT_MIN(figures_of(&profile->pending), MOST_FIGURES + 1);
    if (record->type == PT_RECORD_SAMPLED_LOOP)
        load.figures += figures_of_loop(&record->as.sampled_loop);
    if (record->type == PT_RECORD_PASS_LOOP)
        load.figures += figures_of_loop(&record->as.pass_loop.loop);
    if (!counts_fit(profile, record, err) || !within(load.bytes, MOST_BYTES, "bytes", err) ||
        !within(load.figures, MOST_FIGURES, "stages times loops", err))
        return false;
    profile->load = load;
    return true;
}

bool pt_limits_are_near(const struct pt_profile *profile)
{
    return profile->load.bytes > MOST_BYTES - MOST_BYTES / 16;
}
