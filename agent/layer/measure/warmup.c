#include "agent/layer/measure/warmup.h"

#include "agent/layer/core/internal.h"
#include "agent/layer/core/output.h"
#include "base/clock.h"

enum {
    FEWEST_GROUPS = 16,
    MOST_GROUPS = 32768, /* under the least limit that Vulkan allows */
};

struct pt_warmup {
    struct pt_vk_device *device;
    struct pt_vk_queue *queue;
    struct pt_host_buffer sink;
    VkShaderModule shader;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    uint32_t groups;
};

static bool make_descriptors(struct pt_warmup *w)
{
    const struct pt_vk_device *device = w->device;
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings =
            &(VkDescriptorSetLayoutBinding){0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL}};
    VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = 1,
                                       .poolSizeCount = 1,
                                       .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    if (!pt_host_buffer_create(device, sizeof(float), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                               &w->sink) ||
        !PT_SUCCEEDS(
            device->vk->CreateDescriptorSetLayout(device->handle, &layout, NULL, &w->set_layout)) ||
        !PT_SUCCEEDS(device->vk->CreateDescriptorPool(device->handle, &pool, NULL, &w->pool)))
        return false;
    VkDescriptorSetAllocateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                       .descriptorPool = w->pool,
                                       .descriptorSetCount = 1,
                                       .pSetLayouts = &w->set_layout};
    if (!PT_SUCCEEDS(device->vk->AllocateDescriptorSets(device->handle, &set, &w->set)))
        return false;
    VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = w->set,
                                  .descriptorCount = 1,
                                  .descriptorType = type,
                                  .pBufferInfo =
                                      &(VkDescriptorBufferInfo){w->sink.handle, 0, VK_WHOLE_SIZE}};
    device->vk->UpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    return true;
}

static bool make_pipeline(struct pt_warmup *w)
{
    static const uint32_t words[] = {
#include "shaders/warmup.comp.inc"
    };
    const struct pt_vk_device *device = w->device;
    VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                         .setLayoutCount = 1,
                                         .pSetLayouts = &w->set_layout};
    w->shader = pt_internal_shader(device, words, sizeof words);
    if (!w->shader ||
        !PT_SUCCEEDS(device->vk->CreatePipelineLayout(device->handle, &layout, NULL, &w->layout)))
        return false;
    return pt_internal_compute_pipeline(device, w->shader, w->layout, &w->pipeline);
}

/* The time of one run, or 0 on failure. */
static uint64_t run_ns(const struct pt_warmup *w, uint32_t groups)
{
    const union pt_commands *vk = w->device->vk;
    VkCommandBuffer commands = pt_internal_begin(w->queue);
    if (!commands)
        return 0;
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, w->pipeline);
    vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, w->layout, 0, 1, &w->set, 0,
                              NULL);
    vk->CmdDispatch(commands, PT_MIN(groups, MOST_GROUPS), PT_MAX(groups / MOST_GROUPS, 1), 1);
    bool ok = PT_SUCCEEDS(w->device->vk->EndCommandBuffer(commands));
    uint64_t start_ns = pt_now_ns();
    ok = ok && pt_internal_submit(w->queue, commands, 0) &&
         PT_SUCCEEDS(w->device->vk->QueueWaitIdle(w->queue->handle));
    uint64_t time_ns = pt_now_ns() - start_ns;
    pt_internal_free(w->queue, commands);
    return ok ? time_ns : 0;
}

void pt_warm_up(struct pt_warmup *w)
{
    if (!w)
        return;
    const uint64_t deadline_ns = pt_now_ns() + PT_SECOND;
    /* A GPU's governor reacts in tens of milliseconds; a CPU is already awake from loading. */
    const uint64_t steady_ns = (w->device->identity.is_cpu ? 6 : 50) * PT_MS;
    uint32_t groups = w->groups ? 2 * w->groups : FEWEST_GROUPS;
    if (!w->groups)
        run_ns(w, groups); /* pays for compiling */
    uint64_t best_ns = run_ns(w, groups);
    while (!w->groups && best_ns && best_ns < 2 * PT_MS && groups < 1024 * MOST_GROUPS)
        best_ns = run_ns(w, groups *= 2);
    for (uint64_t since_ns = 0; best_ns && since_ns < steady_ns && pt_now_ns() < deadline_ns;) {
        uint64_t time_ns = run_ns(w, groups);
        since_ns = time_ns < best_ns - best_ns / 50 ? 0 : since_ns + time_ns;
        best_ns = PT_MIN(best_ns, time_ns);
        pt_output_heartbeat();
    }
    w->groups = groups / 2;
}

struct pt_warmup *pt_warmup_new(struct pt_vk_device *device)
{
    struct pt_warmup *w = calloc(1, sizeof *w);
    if (!PT_ALLOCATED(w))
        return NULL;
    w->device = device;
    w->queue = pt_device_find_queue(device, VK_QUEUE_COMPUTE_BIT);
    if (!w->queue || !make_descriptors(w) || !make_pipeline(w)) {
        pt_warmup_free(w);
        return NULL;
    }
    return w;
}

double pt_warmup_calibration_ns(const struct pt_warmup *warmup)
{
    return warmup ? (double)run_ns(warmup, warmup->groups) / warmup->groups : 0;
}

void pt_warmup_free(struct pt_warmup *w)
{
    if (!w)
        return;
    const struct pt_vk_device *device = w->device;
    device->vk->DestroyPipeline(device->handle, w->pipeline, NULL);
    device->vk->DestroyPipelineLayout(device->handle, w->layout, NULL);
    device->vk->DestroyShaderModule(device->handle, w->shader, NULL);
    device->vk->DestroyDescriptorPool(device->handle, w->pool, NULL);
    device->vk->DestroyDescriptorSetLayout(device->handle, w->set_layout, NULL);
    pt_host_buffer_destroy(device, &w->sink);
    free(w);
}
