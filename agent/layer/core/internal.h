/* The layer's own command buffers, submits, buffers and images. What fails notes why, with pt_fail.
 */
#ifndef PT_LAYER_INTERNAL_H
#define PT_LAYER_INTERNAL_H
#include "agent/layer/core/device.h"
#include "agent/layer/core/failure.h"

/* Only the thread that measures may use these four, since they share a pool for each family. NULL
 * on failure. */
VkCommandBuffer pt_internal_begin(const struct pt_vk_queue *queue);
/* A secondary, if it has inheritance info. */
VkCommandBuffer pt_internal_begin_as(const struct pt_vk_queue *queue,
                                     const VkCommandBufferBeginInfo *begin);
void pt_internal_free(const struct pt_vk_queue *queue, VkCommandBuffer commands); /* accepts NULL */
/* Ends the buffer, runs it, waits for it and frees it. Accepts NULL, and then fails. */
bool pt_internal_run(const struct pt_vk_queue *queue, VkCommandBuffer commands);

/* `pass` is that of hardware counters. */
bool pt_internal_submit(const struct pt_vk_queue *queue, VkCommandBuffer commands, uint32_t pass);
/* Waits for each queue that is not blocked. */
bool pt_internal_drain(const struct pt_vk_device *device);

/* All that follows waits for all before it, and sees its writes. */
void pt_internal_barrier(const struct pt_vk_device *device, VkCommandBuffer commands);
/* The same for the host. */
void pt_internal_barrier_to_host(const struct pt_vk_device *device, VkCommandBuffer commands);
void pt_internal_transition(const struct pt_vk_device *device, VkCommandBuffer commands,
                            VkImage image, VkImageSubresourceRange range, VkImageLayout from,
                            VkImageLayout to);

/* Takes memory of a type that has `required`, and `preferred` too if there is one. */
VkResult pt_internal_allocate(const struct pt_vk_device *device, const VkMemoryRequirements *needs,
                              VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                              VkDeviceMemory *out);

/* A buffer that the host can read and write. */
struct pt_host_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void *data;
};

/* Destroy it also after a failure. */
bool pt_host_buffer_create(const struct pt_vk_device *device, VkDeviceSize size,
                           VkBufferUsageFlags usage, struct pt_host_buffer *out);
void pt_host_buffer_destroy(const struct pt_vk_device *device, struct pt_host_buffer *buffer);

/* An image with memory of its own, and a view of all of its colour or depth. */
struct pt_own_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    VkSampleCountFlagBits samples;
};

/* Destroy it also after a failure. */
bool pt_own_image_create(const struct pt_vk_device *device, const VkImageCreateInfo *info,
                         struct pt_own_image *out);
void pt_own_image_destroy(const struct pt_vk_device *device, struct pt_own_image *image);

/* Null on failure. */
VkShaderModule pt_internal_shader(const struct pt_vk_device *device, const void *code, size_t size);
/* The entry point is "main". */
bool pt_internal_compute_pipeline(const struct pt_vk_device *device, VkShaderModule shader,
                                  VkPipelineLayout layout, VkPipeline *out);
#endif
