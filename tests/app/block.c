#include "tests/app/block.h"

#include <string.h>

enum {
    ALIGNMENT = 65536
};

struct block block_create(struct app *app, VkBufferUsageFlags usage, const void *contents,
                          VkDeviceSize size)
{
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size + ALIGNMENT,
                                     .usage = usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    const struct kit_buffer buffer = kit_buffer_create(&app->gpu, &info,
                                                       VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    const VkBufferDeviceAddressInfo which = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                             .buffer = buffer.handle};
    const VkDeviceAddress start = vkGetBufferDeviceAddress(app->gpu.device, &which);
    const VkDeviceSize offset = -start % ALIGNMENT;
    void *mapped;
    KIT_CHECK(vkMapMemory(app->gpu.device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    const struct block block = {buffer.handle, offset, size, start + offset,
                                (char *)mapped + offset};
    if (contents)
        memcpy(block.data, contents, (size_t)size);
    return block;
}
