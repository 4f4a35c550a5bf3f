/* Records one buffer's state and draws as a job's experiment and replacements change them. */
#ifndef PT_LAYER_EXPERIMENT_H
#define PT_LAYER_EXPERIMENT_H
#include "agent/layer/measure/recorder.h"

#define PT_MOST_SCISSORS 16

/* All zeroes is a buffer's start. */
struct pt_draw_state {
    VkPipeline chosen, bound; /* by the app, and in its place */
    uint32_t scissor_count;
    VkRect2D scissors[PT_MOST_SCISSORS]; /* the app's dynamic ones */
    bool is_shrunk;
    bool has_other_compute; /* a pipeline is bound in place of the app's */
};

void pt_experiment_play_state(struct pt_variant_recorder *recorder, struct pt_draw_state *state,
                              const struct pt_log_entry *entry);
/* False, after pt_fail, for a draw or a stage that would not run as the job has changed it. */
bool pt_experiment_allows(struct pt_variant_recorder *recorder, const struct pt_draw_state *state,
                          const struct pt_log_entry *entry);
void pt_experiment_play_draw(struct pt_variant_recorder *recorder, struct pt_draw_state *state,
                             const struct pt_log_entry *entry);
#endif
