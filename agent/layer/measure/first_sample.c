#include "agent/layer/measure/first_sample.h"

#include "agent/layer/measure/own_shader.h"

enum {
    GROUP_SIZE = 64
};

static bool run(const struct pt_vk_queue *queue, const struct pt_own_shader *shader,
                const struct pt_row_shape *shape)
{
    const VkExtent2D groups = {(shape->width + GROUP_SIZE - 1) / GROUP_SIZE, shape->rows};
    VkCommandBuffer commands = pt_internal_begin(queue);
    if (!commands)
        return false;
    pt_internal_barrier(queue->device, commands);
    pt_own_shader_dispatch(queue->device, shader, shape, groups, commands);
    pt_internal_barrier_to_host(queue->device, commands);
    return pt_internal_run(queue, commands);
}

bool pt_first_sample_read(const struct pt_vk_queue *queue, VkImageView view,
                          const struct pt_row_shape *shape, VkBuffer target)
{
    static const uint32_t words[] = {
#include "shaders/first_sample.comp.inc"
    };
    const struct pt_vk_device *device = queue->device;
    const VkSamplerCreateInfo nearest = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    VkDescriptorImageInfo image = {VK_NULL_HANDLE, view, VK_IMAGE_LAYOUT_GENERAL};
    const struct pt_own_shader_info info = {words, sizeof words, sizeof *shape,
                                            &(VkDescriptorBufferInfo){target, 0, VK_WHOLE_SIZE},
                                            &image};
    struct pt_own_shader shader = {0};
    const bool ok =
        PT_SUCCEEDS(device->vk->CreateSampler(device->handle, &nearest, NULL, &image.sampler)) &&
        pt_own_shader_create(device, &info, &shader) && run(queue, &shader, shape);
    pt_own_shader_destroy(device, &shader);
    device->vk->DestroySampler(device->handle, image.sampler, NULL);
    return ok;
}
