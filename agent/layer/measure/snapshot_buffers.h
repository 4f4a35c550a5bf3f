/* A snapshot's buffers. Nobody knows which of them shaders write, so the host compares copies. */
#ifndef PT_LAYER_SNAPSHOT_BUFFERS_H
#define PT_LAYER_SNAPSHOT_BUFFERS_H
#include "agent/layer/measure/snapshot.h"

bool pt_snapshot_plan_buffers(struct pt_snapshot *snapshot, const struct pt_state_restore *changes);
void pt_snapshot_read_buffers(const struct pt_snapshot *snapshot, const struct pt_host_buffer *to,
                              VkCommandBuffer commands);
/* Each is false, after pt_fail, on failure. */
struct pt_repeater {
    bool (*go_back)(void *context); /* to all as it was after the first execution */
    bool (*repeat)(void *context);  /* executes once more, with no contents put back */
    void *context;
};

/* Finds out what the GPU changes. Call it after the second execution, which took `run_ns`. Until
 * then nothing is put back in shared memory. */
bool pt_snapshot_compare_buffers(struct pt_snapshot *snapshot, uint64_t run_ns,
                                 const struct pt_repeater *repeater);
void pt_snapshot_free_buffers(struct pt_snapshot *snapshot);
#endif
