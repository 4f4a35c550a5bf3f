/* The layer's own commands and memory. These go straight to the next layer, so that our hooks
 * never see them. On failure, each stops the measuring and returns false or a null handle. */
#ifndef PT_LAYER_OWN_H
#define PT_LAYER_OWN_H
#include "agent/layer/device.h"

/* Starts recording a buffer that may be submitted any number of times. */
VkCommandBuffer pt_own_begin(struct pt_device *device, struct pt_family *family);
/* Accepts a null handle. */
void pt_own_free(struct pt_device *device, struct pt_family *family, VkCommandBuffer buffer);
/* `pass` is the counter pass that the submit belongs to. */
bool pt_own_submit(const struct pt_queue *queue, VkCommandBuffer buffer, uint32_t pass);
/* Waits for every queue that is not blocked. */
bool pt_own_drain(const struct pt_device *device);

/* For a change of layout between all earlier and all later work. */
VkImageMemoryBarrier pt_own_image_barrier(VkImage image, VkImageSubresourceRange range,
                                          VkImageLayout from, VkImageLayout to);
/* Makes all earlier work finish, and its writes visible, before any later work starts. */
void pt_own_barrier(const struct pt_device *device, VkCommandBuffer buffer);

/* The caller frees *out. Returns the driver's result, and does not stop the measuring. */
VkResult pt_own_allocate(const struct pt_device *device, const VkMemoryRequirements *needs,
                         VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                         VkDeviceMemory *out);

struct pt_own_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
};

/* The host can map it. Destroy it also after a failure. */
bool pt_own_buffer_create(const struct pt_device *device, VkDeviceSize size,
                          VkBufferUsageFlags usage, struct pt_own_buffer *out);
void pt_own_buffer_destroy(const struct pt_device *device, struct pt_own_buffer *buffer);

VkShaderModule pt_own_shader(const struct pt_device *device, const uint32_t *words, size_t size);
#endif
