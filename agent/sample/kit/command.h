/* Command buffers, common commands, and the objects that order submits. */
#ifndef PT_KIT_COMMAND_H
#define PT_KIT_COMMAND_H
#include "agent/sample/kit/gpu.h"

/* One side of a barrier. */
struct kit_use {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags access;
};

VkCommandPool kit_pool_create(struct kit_gpu *gpu, uint32_t family);
VkCommandBuffer kit_commands_allocate(const struct kit_gpu *gpu, VkCommandPool pool,
                                      VkCommandBufferLevel level);
/* `inheritance` is NULL for a primary. */
void kit_commands_begin(VkCommandBuffer cmd, VkCommandBufferUsageFlags usage,
                        const VkCommandBufferInheritanceInfo *inheritance);

void kit_label_begin(const struct kit_gpu *gpu, VkCommandBuffer cmd, const char *name);
void kit_label_end(const struct kit_gpu *gpu, VkCommandBuffer cmd);

/* Sets the viewport and the scissor to `size`, from the top left corner. */
void kit_set_viewport(VkCommandBuffer cmd, VkExtent2D size);

void kit_image_barrier(VkCommandBuffer cmd, VkImage image, VkImageSubresourceRange range,
                       struct kit_use before, struct kit_use after);

VkSemaphore kit_semaphore_create(struct kit_gpu *gpu, VkSemaphoreType type);
VkFence kit_fence_create(struct kit_gpu *gpu);
/* Blocks until the fence is signalled, then resets it. */
void kit_fence_finish(const struct kit_gpu *gpu, VkFence fence);
#endif
