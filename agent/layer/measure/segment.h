/* A run of one device's batches that needs nothing from the app between its start and its end, and
 * can therefore be looped. While it is open, nothing else runs on the device, and only the thread
 * that opened it may use it. What was measured outlasts that, and the device. */
#ifndef PT_LAYER_SEGMENT_H
#define PT_LAYER_SEGMENT_H
#include "agent/layer/measure/lone_pass.h"
#include "agent/layer/measure/ownership.h"
#include "agent/layer/measure/pacing.h"
#include "agent/layer/measure/picture.h"
#include "agent/layer/measure/substitutes.h"

/* What a job gave. */
struct pt_run {
    pt_bytes counter_records;
    pt_bytes last_records;            /* of its last execution: images, or the counts of draws */
    PT_VEC(struct pt_record) records; /* the same number for each loop */
    uint32_t loops;
    uint64_t wall_ns;          /* of its last execution */
    struct pt_outcome outcome; /* its strings are not set */
    const char *evidence, *unchecked_because;
    struct pt_contention contention;
    struct pt_screenshot screenshot; /* after its last execution */
};

struct pt_queue_commands {
    const struct pt_vk_queue *queue;
    VkCommandBuffer commands;
};

typedef PT_VEC(struct pt_queue_commands) pt_own_commands;

struct pt_segment {
    uint32_t index, first_work;
    pt_works works;
    bool has_picture, offers_counters;
    const char *incomplete_because; /* as in its snapshot */
    struct pt_run first, second;    /* executions, with counts and pictures */

    /* While it is open: */
    struct pt_vk_device *device;      /* or NULL */
    pt_batches batches;               /* borrowed; in an order in which they can run */
    const struct pt_vk_queue *helper; /* for the layer's own commands */
    const struct pt_image *shown;     /* or NULL */
    struct pt_state_restore changes;
    struct pt_ownership ownership;
    struct pt_snapshot snapshot;
    pt_own_commands undos;
    pt_substitutes substitutes;
    struct pt_lone_pass lone;
    size_t needs_company; /* the last pass that could not loop alone; or 0 */
    size_t waited;        /* batches whose waits for earlier work are used up */
    bool has_executed, has_repeated;
    /* A finished query had no result. RADV then gives zeroes for hardware counters, and no error.
     */
    bool drops_results;
    bool is_ready;   /* it is known what to put back before a loop */
    bool is_spoiled; /* an experiment has left contents that the app would not have */
    struct pt_pacing pacing;
};

/* The queue that resets a family's queries, or NULL if none can. */
static inline const struct pt_vk_queue *pt_segment_resetter(const struct pt_segment *segment,
                                                            const struct pt_family *family)
{
    PT_EACH (batch, &segment->batches)
        if ((*batch)->queue->family == family && pt_family_can(family, PT_QUEUE_SHADERS))
            return (*batch)->queue;
    return pt_family_can(segment->helper->family, PT_QUEUE_SHADERS) ? segment->helper : NULL;
}
#endif
