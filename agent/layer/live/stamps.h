/* Puts a stamp after each pass of a primary command buffer, as the app records it. A pass is a
 * render pass, or a run of other stages that no label divides. It ends at its stamp, and starts at
 * the stamp before. Nothing is added to a submit. */
#ifndef PT_LAYER_LIVE_STAMPS_H
#define PT_LAYER_LIVE_STAMPS_H
#include "agent/layer/core/internal.h"
#include "agent/layer/log/command_buffer.h"
#include "agent/layer/log/walk.h"

#define PT_LIVE_STAMPS 256                       /* in one command buffer */
#define PT_LIVE_MOST_PASSES (PT_LIVE_STAMPS - 2) /* the last holds all the rest */

struct pt_live_buffer {
    const struct pt_vk_device *device;
    VkQueryPool queries;
    struct pt_host_buffer copies; /* lavapipe's stamps, since reading a query there waits */

    PT_VEC(const struct pt_log_entry *) passes; /* the first entry of each */
    uint32_t label_depth;
    bool is_open;      /* the last pass has yet to get its stamp */
    bool label_passed; /* since that began */
    bool in_pass, suspending;
    bool is_unmeasurable; /* a pass spans its start or its end, or there was no memory */

    pt_u32s names;       /* of the passes, in its last submit */
    atomic_uint running; /* submits whose stamps have not been read */
    uint64_t last_stamp; /* as last read, to tell new results from old */
};

/* As in a pt_command_buffer_observer. They need no lock, but the buffer must not be running. */
void pt_live_stamps_begin(struct pt_command_buffer *buffer);
void pt_live_stamps_before(struct pt_command_buffer *buffer, const struct pt_log_entry *entry);
void pt_live_stamps_after(struct pt_command_buffer *buffer, const struct pt_log_entry *entry);
void pt_live_stamps_end(struct pt_command_buffer *buffer);
void pt_live_stamps_free(struct pt_command_buffer *buffer);

/* The stamp before each pass and after the last, in ticks; the first is 0 on lavapipe. False until
 * a new set is there. */
bool pt_live_stamps_read(struct pt_live_buffer *live, uint64_t *ticks);
#endif
