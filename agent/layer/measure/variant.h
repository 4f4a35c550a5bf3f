/* A segment's logs, recorded again into the layer's own buffers with what a job asks for. */
#ifndef PT_LAYER_VARIANT_H
#define PT_LAYER_VARIANT_H
#include "agent/layer/measure/hardware.h"
#include "agent/layer/measure/overdraw.h"
#include "agent/layer/measure/readback.h"
#include "agent/layer/measure/segment.h"

struct pt_variant {
    struct pt_segment *segment;
    const struct pt_job *job;
    bool is_first; /* the execution that the app gets, with its own queries and labels */
    struct pt_hardware hardware;

    struct pt_work_queries *works; /* for each of the segment's */
    pt_own_pools pools;
    pt_own_commands buffers, resets;
    PT_VEC(VkSemaphore) semaphores;
    VkSubmitInfo2 *infos; /* for each batch */
    uint32_t passes;      /* of hardware counters; at least 1 */
    PT_VEC(struct pt_readback) readbacks;
    struct pt_own_passes own_passes;
    struct pt_overdraw overdraw;
    struct pt_arena arena;
};

/* Set the first four, and leave the rest zero. Free it also after a failure, which pt_fail notes.
 */
bool pt_variant_record(struct pt_variant *variant);
/* Each only submits. */
bool pt_variant_reset_queries(const struct pt_variant *variant, uint32_t pass);
bool pt_variant_submit(const struct pt_variant *variant, uint32_t pass);
void pt_variant_free(struct pt_variant *variant);
#endif
