/* Puts the layer's queries among the commands of a variant: whichever its job's mode calls for,
 * where they are legal.
 *
 * Timestamps and hardware counters go outside a pass, since a tile-based GPU runs what is inside
 * once for each tile. Statistics and occlusion queries go inside each subpass and each secondary:
 * that needs no inherited queries, and lets ours end where the app begins its own. */
#ifndef PT_LAYER_RECORDER_H
#define PT_LAYER_RECORDER_H
#include "agent/layer/measure/variant.h"

#define PT_CANNOT_SPAN "no hardware counter can span secondary buffers or a suspended pass"
#define PT_OPAQUE "passtime cannot look inside its command buffer"

/* For one batch. */
struct pt_variant_recorder {
    struct pt_variant *variant;
    const struct pt_vk_queue *queue;
    struct pt_log_walk walk;
    size_t submit, stage, next_work;  /* among the segment's works; the submit outside a stage */
    uint32_t draws;                   /* commands of the open stage, so far */
    bool draws_meshes;                /* the last draw did, in this subpass and buffer */
    bool app_queries[PT_QUERY_KINDS]; /* are active */
    struct pt_query active[PT_QUERY_KINDS]; /* ours, in the buffer that is being recorded */
    VkCommandBuffer commands;
    bool ok;
};

/* Whether the stage that is open is the one that the job names. */
static inline bool pt_recorder_is_at_work(const struct pt_variant_recorder *recorder)
{
    return recorder->variant->segment->first_work + recorder->stage == recorder->variant->job->work;
}

static inline bool pt_recorder_counts_overdraw(const struct pt_variant_recorder *recorder)
{
    return recorder->variant->job->experiment == PT_EXPERIMENT_OVERDRAW &&
           pt_recorder_is_at_work(recorder);
}

/* Sets `commands`, and returns whether it could. `begin` may be NULL. */
bool pt_recorder_begin_buffer(struct pt_variant_recorder *recorder,
                              const VkCommandBufferBeginInfo *begin);
void pt_recorder_end_buffer(struct pt_variant_recorder *recorder);

void pt_recorder_stamp(struct pt_variant_recorder *recorder, bool is_end);
void pt_recorder_begin_query(struct pt_variant_recorder *recorder, enum pt_query_kind kind);
/* Marks the work's value as absent, and ends our query of that kind if one is active. */
void pt_recorder_lose(struct pt_variant_recorder *recorder, enum pt_query_kind kind,
                      const char *because);

/* Round a stage, outside any pass. `obstacle` is why it can have no hardware query, or NULL. */
void pt_recorder_begin_stage(struct pt_variant_recorder *recorder, const char *obstacle);
void pt_recorder_end_stage(struct pt_variant_recorder *recorder);
/* Round the commands of a stage that one buffer holds in one subpass. Ending twice is harmless. */
void pt_recorder_begin_counts(struct pt_variant_recorder *recorder);
void pt_recorder_end_counts(struct pt_variant_recorder *recorder);
/* In place of the first, before a draw that gets counts of its own. */
void pt_recorder_begin_draw_counts(struct pt_variant_recorder *recorder);
/* Before each draw: changes to the query of statistics that is legal for it. */
void pt_recorder_prepare_draw(struct pt_variant_recorder *recorder,
                              const struct pt_log_entry *draw);

/* Records a command of PT_ROLE_QUERY. */
void pt_recorder_play_query(struct pt_variant_recorder *recorder, const struct pt_log_entry *entry);
#endif
