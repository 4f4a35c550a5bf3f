/* Recording and submitting. A draw covers its whole target with 3 vertices, and a work group has 64
 * invocations. */
#ifndef PT_CASES_COMMANDS_H
#define PT_CASES_COMMANDS_H
#include "tests/cases/gpu.h"

/* Both return `c`. */
VkCommandBuffer begin_commands(VkCommandBuffer c, VkCommandBufferUsageFlags flags);
VkCommandBuffer end_commands(VkCommandBuffer c);

void open_label(VkCommandBuffer c, const char *name);
void record_barrier(VkCommandBuffer c);
void record_transition(VkCommandBuffer c, VkImage image, VkImageLayout from, VkImageLayout to);
void bind_graphics(VkCommandBuffer c, VkPipeline pipeline, uint32_t side);
void begin_rendering(VkCommandBuffer c, VkImageView view, uint32_t side, VkPipeline pipeline,
                     VkAttachmentLoadOp load);
/* A labelled pass that clears gpu.target. */
void open_pass(VkCommandBuffer c, const char *name, VkPipeline pipeline);
void close_pass(VkCommandBuffer c);
void record_pass(VkCommandBuffer c, const char *name, uint32_t draws);
void record_dispatch(VkCommandBuffer c, const char *name, VkPipeline pipeline, uint32_t groups);
void record_scene_and_sim(VkCommandBuffer c);

/* Each part may be null. The values are for timeline semaphores. */
struct batch {
    VkCommandBuffer commands;
    VkSemaphore wait, signal;
    VkFence fence;
    uint64_t wait_value, signal_value;
};

/* Any thread may submit or present, since these guard the queue. */
void lock_queue(void);
void unlock_queue(void);
void submit_batch(struct batch batch);
/* Waits for it, and resets it. */
void finish_fence(VkFence fence);
/* Waits for the queue, and returns a copy of an image of 4 bytes a pixel, which is in that layout.
 */
struct buffer read_image(VkImage image, VkImageLayout layout, uint32_t side);
void sleep_ms(unsigned duration_ms);
#endif
