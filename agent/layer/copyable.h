/* In a replay that restores contents, makes each image and buffer that the GPU can write fit to be
 * copied both ways. That can change an image's speed, so other replays leave them alone. */
#ifndef PT_LAYER_COPYABLE_H
#define PT_LAYER_COPYABLE_H
#include "agent/layer/device.h"

#define PT_IMAGE_COPIES (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)

/* In the device's map of buffers, which has only the copyable ones. */
struct pt_buffer {
    VkBuffer handle;
    uint32_t number; /* tells it from a later one with the same handle */
    VkDeviceSize size;
    bool by_shaders;       /* they can write it; else only transfers can */
    VkDeviceMemory memory; /* null while it has none */
};

/* Each may add to the usage that `info` gives. True if the image will be copyable. */
bool pt_copyable_image(const struct pt_device *device, VkImageCreateInfo *info);
void pt_copyable_framebuffer(const VkFramebufferCreateInfo *info);
#endif
