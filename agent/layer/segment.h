/* A segment: a run of the frame's batches, none of which the app has yet seen finish. A valid app
 * cannot reset, destroy or overwrite anything that they use, so they can be submitted again. */
#ifndef PT_LAYER_SEGMENT_H
#define PT_LAYER_SEGMENT_H
#include "agent/layer/backup.h"
#include "agent/layer/batch.h"
#include "agent/layer/changes.h"

/* A submit or a stage, and the queries that measure it. */
struct pt_measured {
    struct pt_work work; /* owns its labels, pipelines and reads; borrows the rest */
    const struct pt_family *family;
    PT_VEC(struct pt_probe) probes;
    const char *lost[PT_QUERY_KINDS]; /* why that kind of value is absent, or NULL */
    uint32_t pipeline;                /* the last that it used */
    pt_draw_runs runs;                /* in a survey */
};

/* The batch `to` waits for a semaphore that the earlier batch `from` signals. */
struct pt_dependency {
    size_t from, to;
};

struct pt_segment {
    uint32_t serial; /* never 0, and never the same twice */
    PT_VEC(struct pt_batch) batches;
    PT_VEC(struct pt_dependency) dependencies;
    PT_VEC(struct pt_measured) works;
    size_t stages;
    struct pt_changes changes;
    struct pt_backup backup;
};

/* Follows a batch that can now run, and takes it. Outside the frame, `segment` is NULL, and only
 * labels and layouts are followed. */
void pt_segment_add(struct pt_segment *segment, struct pt_batch *batch);
/* Whether the batch cannot join: it has another device, or runs a recording that is there. */
bool pt_segment_excludes(const struct pt_segment *segment, const struct pt_batch *batch);
/* Whether a timeline reaching that value would show that some of the segment has finished. */
bool pt_segment_signals(const struct pt_segment *segment, const struct pt_device *device,
                        VkSemaphore semaphore, uint64_t value);
/* Empties it, and gives it a new serial. */
void pt_segment_clear(struct pt_segment *segment);
#endif
