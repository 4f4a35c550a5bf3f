#include "tests/app/block.h"

#include <string.h>

enum {
    ALIGNMENT = 65536
};

static struct block create(struct app *app, VkBufferUsageFlags usage, VkDeviceSize size,
                           VkMemoryPropertyFlags properties)
{
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size + ALIGNMENT,
                                     .usage = usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    const struct kit_buffer buffer = kit_buffer_create(&app->gpu, &info, properties);
    const VkBufferDeviceAddressInfo which = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                             .buffer = buffer.handle};
    const VkDeviceAddress start = vkGetBufferDeviceAddress(app->gpu.device, &which);
    const VkDeviceSize offset = -start % ALIGNMENT;
    void *mapped = NULL;
    if (properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)
        KIT_CHECK(vkMapMemory(app->gpu.device, buffer.memory, offset, size, 0, &mapped));
    return (struct block){buffer.handle, offset, size, start + offset, mapped};
}

struct block block_create(struct app *app, VkBufferUsageFlags usage, const void *contents,
                          VkDeviceSize size)
{
    const struct block block =
        create(app, usage, size,
               VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    if (contents)
        memcpy(block.data, contents, (size_t)size);
    return block;
}

struct block block_create_on_device(struct app *app, VkBufferUsageFlags usage, VkDeviceSize size)
{
    return create(app, usage, size, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}
