/* The submits and stages of a run of batches, as the profile describes them. */
#ifndef PT_LAYER_WORKS_H
#define PT_LAYER_WORKS_H
#include "agent/layer/log/batch.h"
#include "base/map.h"

struct pt_known_work {
    struct pt_work work;
    const struct pt_family *family; /* only while its device exists */
    bool in_one_piece;              /* no secondary or other buffer holds a part of it */
    struct pt_ray_work rays;
    pt_draw_runs runs;
    PT_VEC(struct pt_vk_image_view) stored; /* the storage images that its shaders can write */
};

typedef PT_VEC(struct pt_known_work) pt_works;

/* What the segments of a frame share. Start it with a new serial, and `usage.followed` set. */
struct pt_frame_inventory {
    uint32_t serial;
    uint32_t works, segments, images, pipelines; /* so far */
    pt_bytes object_records;                     /* of its pipelines and images */
    struct pt_map reflections;                   /* see image_uses.h */
    struct pt_usage usage;
    bool generates_commands; /* in a log that is recorded again */
    pt_strings obstacles;    /* of the logs that run as the app recorded them */
};

/* Whether a buffer of the batch must run as the app recorded it. It is then one stage, together
 * with any others that hold parts of a suspended pass. */
bool pt_buffer_is_opaque(const struct pt_batch *batch, uint32_t index);
/* Whether it holds more than barriers and the like. */
bool pt_batch_has_stages(const struct pt_batch *batch);

/* Appends the batch's works, and moves its queue's labels on. False, after pt_fail, on failure. */
bool pt_works_add(pt_works *works, struct pt_frame_inventory *inventory,
                  const struct pt_batch *batch);
/* The run that has a draw, which must be one of theirs. */
const struct pt_draws *pt_draw_runs_find(const pt_draw_runs *runs, uint32_t draw);
void pt_works_free(pt_works *works);
void pt_frame_inventory_free(struct pt_frame_inventory *inventory);
#endif
