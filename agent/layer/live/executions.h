/* Each submit of a command buffer, from then until its stamps have been read. */
#ifndef PT_LAYER_LIVE_EXECUTIONS_H
#define PT_LAYER_LIVE_EXECUTIONS_H
#include "agent/layer/live/stamps.h"

/* What the GPU did in one execution. */
struct pt_live_work {
    bool measured;
    uint64_t busy_ns; /* that no earlier one overlaps */
    uint32_t top_pass;
    uint64_t top_pass_ns;
};

/* No execution may be added while it is. */
bool pt_live_is_full(void);
/* Call it for each buffer of a batch in turn, with one walk. */
void pt_live_add_execution(struct pt_vk_queue *queue, struct pt_log_walk *walk,
                           const struct pt_command_buffer *buffer, uint64_t submit_ns);
/* The buffer's stamps are about to be lost: reads them if they are there. */
void pt_live_retire(struct pt_live_buffer *buffer);
/* Takes the oldest, if it has finished or `give_up` is set. False if it takes none. */
bool pt_live_next_work(bool give_up, struct pt_live_work *out);
/* These count the executions so far, and those taken. */
uint64_t pt_live_submitted(void);
uint64_t pt_live_taken(void);
/* Forgets how the clock of a device that is going stood. */
void pt_live_untie(const struct pt_vk_device *device);
#endif
