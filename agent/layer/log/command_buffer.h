/* The app's command buffers. Vulkan keeps a pool and its buffers to one thread at a time, so
 * recording takes no lock.
 *
 * Copying every command would slow an app down for nothing. So a large buffer that the app records
 * anew every few frames gets a thin log, until the frame that is wanted comes near. */
#ifndef PT_LAYER_COMMAND_BUFFER_H
#define PT_LAYER_COMMAND_BUFFER_H
#include "agent/layer/core/device.h"
#include "agent/layer/log/log.h"

#define PT_SHORT_LIFE 8 /* frames, from a recording to its last use */

/* Recordings in a row that had a short life, each ending in another frame. */
struct pt_streak {
    uint32_t length, frame;
    uint32_t swapchains; /* made until then; a resize ends the streak */
};

struct pt_command_buffer {
    const union pt_commands *vk;
    uint32_t details_left; /* to log before the next review; 0 in a thin log */
    uint32_t draws;
    struct pt_command_log *log; /* never NULL */

    VkCommandBuffer handle;
    struct pt_vk_device *device;
    struct pt_command_pool *pool;
    size_t place; /* in that */
    const struct pt_family *family;
    bool is_primary, is_protected;
    bool was_begun, is_transient;
    uint32_t begun_in; /* a frame */
    struct pt_streak streak;
    struct pt_live_buffer *live;
    uint64_t uploaded_bytes; /* in each run; live/ counts them */
};

/* For live/, which puts its stamps among the app's commands. It sees only those of the outline. */
struct pt_command_buffer_observer {
    void (*begin)(struct pt_command_buffer *buffer);
    void (*before)(struct pt_command_buffer *buffer, const struct pt_log_entry *entry);
    void (*after)(struct pt_command_buffer *buffer, const struct pt_log_entry *entry);
    void (*end)(struct pt_command_buffer *buffer);
    void (*forget)(struct pt_command_buffer *buffer);
};

extern struct pt_handle_table pt_command_buffers;

/* NULL for a handle that the app has not allocated. */
static inline struct pt_command_buffer *pt_command_buffer_find(VkCommandBuffer handle)
{
    return pt_table_get(&pt_command_buffers, (uintptr_t)handle);
}

static inline struct pt_command_buffer *pt_command_buffer_of(VkCommandBuffer handle)
{
    return pt_table_find(&pt_command_buffers, (uintptr_t)handle)->value;
}

/* For the generated hooks. */
void pt_command_buffer_review(struct pt_command_buffer *buffer);
void pt_command_buffer_before(struct pt_command_buffer *buffer, struct pt_log_entry *entry);
void pt_command_buffer_after(struct pt_command_buffer *buffer, const struct pt_log_entry *entry);

/* Call it before the first instance is made. */
void pt_command_buffer_observe(const struct pt_command_buffer_observer *given);
/* Tells the frames so far, and whether each recording from now on must be whole and able to loop.
 */
void pt_command_buffer_advance(uint32_t frames, bool is_armed);
/* False as long as every recording so far could have been taken as it was. */
bool pt_command_buffer_needs_arming(void);
/* Call it while the device still exists. */
void pt_command_buffers_forget(struct pt_vk_device *device);

extern const struct pt_hook pt_command_hooks[], pt_command_buffer_hooks[];
#endif
