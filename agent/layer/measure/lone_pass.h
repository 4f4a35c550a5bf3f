/* The state of a segment that has run up to one of its passes, so that the pass can loop alone.
 * Nothing else runs meanwhile, not even a barrier, so all that the pass reads stays as it is. */
#ifndef PT_LAYER_LONE_PASS_H
#define PT_LAYER_LONE_PASS_H
#include "agent/layer/measure/snapshot.h"
#include "agent/layer/measure/works.h"

/* Which of a segment's commands a variant has. */
enum pt_played_part {
    PT_PLAY_ALL,
    PT_PLAY_UP_TO_PASS,
    PT_PLAY_PASS, /* and the commands that set its state */
};

struct pt_paused_image {
    const struct pt_image *image;
    VkImageLayout *before, *after; /* the pass; one block of memory */
};

/* All zeroes is none. */
struct pt_lone_pass {
    enum pt_played_part played;
    size_t stage; /* among the segment's works */
    const struct pt_vk_queue *queue;
    PT_VEC(struct pt_paused_image) images;
    struct pt_snapshot loaded; /* the attachments whose contents it starts from */
};

/* False if that pass must have the rest of its segment, and on any failure. Free it either way. */
bool pt_lone_pass_plan(struct pt_lone_pass *lone, const pt_batches *batches,
                       const struct pt_state_restore *changes, size_t stage);
/* The next two need an idle device, and note a failure with pt_fail.
 * After the pass has run: leaves all as the pass found it. */
bool pt_lone_pass_rewind(const struct pt_lone_pass *lone);
/* After that: gives the images the layouts that the whole segment leaves, and any contents. */
bool pt_lone_pass_skip_rest(const struct pt_lone_pass *lone);
void pt_lone_pass_free(struct pt_lone_pass *lone);
/* Whether a command outside the pass may be one that it depends on, and does no work itself. */
bool pt_step_sets_state(const struct pt_step *step);
#endif
