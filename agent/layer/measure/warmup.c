#include "agent/layer/measure/warmup.h"

#include "agent/layer/core/lavapipe.h"
#include "agent/layer/core/output.h"
#include "agent/layer/measure/own_shader.h"
#include "agent/layer/measure/settling.h"
#include "base/clock.h"

enum {
    ROW_GROUPS = 32768, /* under the least limit that Vulkan allows */
    VECTOR_BYTES = 16,
    RUNS = 2, /* in flight: one runs while the host reads and replaces the other */
};

/* A governor looks at the load every 50 to 100 ms. A CPU is already awake from loading. */
static const struct needs {
    uint64_t steady_ns, run_ns;
    VkDeviceSize memory_bytes;
} of_gpu = {300 * PT_MS, 2 * PT_MS, 128 << 20}, of_cpu = {6 * PT_MS, PT_MS, 1 << 20};

static const uint64_t filler_ns = PT_MS;

struct run {
    VkCommandBuffer commands; /* NULL unless it is in flight */
    VkFence fence;
    uint32_t groups;
    bool is_filler;
};

struct pt_warmup {
    const struct pt_vk_queue *queue;
    const struct needs *needs;
    VkBuffer buffer;
    VkDeviceMemory memory;
    struct pt_own_shader shader;
    VkQueryPool stamps; /* two for each run */
    struct run runs[RUNS];
    uint32_t last;                  /* of those, to be submitted */
    uint32_t groups, filler_groups; /* for the next */
    double calibration_ns;
    /* Since the warm-up began: */
    uint64_t last_stamp;
    double span_ns, busy_ns;
};

static bool make_memory(struct pt_warmup *w)
{
    const struct pt_vk_device *device = w->queue->device;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = w->needs->memory_bytes,
                                     .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    VkMemoryRequirements needs;
    if (!PT_SUCCEEDS(device->vk->CreateBuffer(device->handle, &info, NULL, &w->buffer)))
        return false;
    device->vk->GetBufferMemoryRequirements(device->handle, w->buffer, &needs);
    return PT_SUCCEEDS(pt_internal_allocate(device, &needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                                            &w->memory)) &&
           PT_SUCCEEDS(device->vk->BindBufferMemory(device->handle, w->buffer, w->memory, 0));
}

static bool make_objects(struct pt_warmup *w)
{
    static const uint32_t words[] = {
#include "shaders/warmup.comp.inc"
    };
    const struct pt_vk_device *device = w->queue->device;
    const VkQueryPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = 2 * RUNS};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    bool ok = make_memory(w) &&
              PT_SUCCEEDS(device->vk->CreateQueryPool(device->handle, &pool, NULL, &w->stamps));
    for (size_t i = 0; ok && i < RUNS; i++)
        ok = PT_SUCCEEDS(device->vk->CreateFence(device->handle, &fence, NULL, &w->runs[i].fence));
    const struct pt_own_shader_info info = {
        words, sizeof words, sizeof(uint32_t),
        .storage = &(VkDescriptorBufferInfo){w->buffer, 0, VK_WHOLE_SIZE}};
    return ok && pt_own_shader_create(device, &info, &w->shader);
}

struct pt_warmup *pt_warmup_new(const struct pt_vk_queue *queue)
{
    struct pt_warmup *w =
        queue && queue->family->properties.timestampValidBits ? calloc(1, sizeof *w) : NULL;
    if (!w)
        return NULL;
    *w = (struct pt_warmup){queue, queue->device->identity.is_cpu ? &of_cpu : &of_gpu,
                            .groups = PT_FEWEST_GROUPS};
    if (make_objects(w))
        return w;
    pt_warmup_free(w);
    return NULL;
}

/* The run's time on the GPU, or 0. */
static uint64_t read_stamps(struct pt_warmup *w, uint32_t index)
{
    const struct pt_vk_device *device = w->queue->device;
    const uint64_t mask = UINT64_MAX >> (64 - w->queue->family->properties.timestampValidBits);
    const double period_ns = device->properties.limits.timestampPeriod;
    uint64_t stamps[2];
    if (device->vk->GetQueryPoolResults(device->handle, w->stamps, 2 * index, 2, sizeof stamps,
                                        stamps, sizeof *stamps,
                                        VK_QUERY_RESULT_64_BIT) != VK_SUCCESS ||
        ((stamps[1] - stamps[0]) & mask) > mask / 2)
        return 0;
    const double run_ns = (double)((stamps[1] - stamps[0]) & mask) * period_ns;
    w->span_ns +=
        w->busy_ns > 0 ? (double)((stamps[1] - w->last_stamp) & mask) * period_ns : run_ns;
    w->busy_ns += run_ns;
    w->last_stamp = stamps[1];
    return (uint64_t)run_ns;
}

/* Waits for a run, and sizes the next of its kind. Gives its time on the GPU, or 0. */
static uint64_t finish(struct pt_warmup *w, uint32_t index)
{
    const struct pt_vk_device *device = w->queue->device;
    struct run *run = &w->runs[index];
    if (!run->commands)
        return 0;
    const uint64_t waits_ns = pt_now_ns();
    const bool ok = device->vk->WaitForFences(device->handle, 1, &run->fence, VK_TRUE,
                                              UINT64_MAX) == VK_SUCCESS &&
                    device->vk->ResetFences(device->handle, 1, &run->fence) == VK_SUCCESS;
    const uint64_t run_ns = ok ? read_stamps(w, index) : 0;
    /* Wrong stamps must not make a run grow until the GPU hangs. */
    const uint64_t longest_ns = PT_MAX(run_ns, (pt_now_ns() - waits_ns) / 16);
    pt_internal_free(w->queue, run->commands);
    run->commands = NULL;
    if (run_ns && run->is_filler) {
        w->calibration_ns = (double)run_ns / run->groups;
        w->filler_groups = pt_settling_resize(run->groups, longest_ns, filler_ns);
    } else if (run_ns) {
        w->groups = pt_settling_resize(run->groups, longest_ns, w->needs->run_ns);
    }
    return run_ns;
}

static void submit(struct pt_warmup *w, bool is_filler)
{
    const struct pt_vk_device *device = w->queue->device;
    const uint32_t index = w->last = (w->last + 1) % RUNS;
    finish(w, index);
    const uint32_t groups = is_filler ? w->filler_groups : w->groups;
    const uint32_t vectors = is_filler ? 0 : (uint32_t)(w->needs->memory_bytes / VECTOR_BYTES);
    VkCommandBuffer commands = pt_internal_begin(w->queue);
    if (!commands)
        return;
    device->vk->CmdResetQueryPool(commands, w->stamps, 2 * index, 2);
    pt_internal_barrier(device, commands);
    /* Stamps between barriers, as lavapipe needs them, are right on every GPU. */
    pt_lavapipe_write_stamp(device, commands, w->stamps, 2 * index);
    pt_own_shader_dispatch(device, &w->shader, &vectors,
                           (VkExtent2D){PT_MIN(groups, ROW_GROUPS), PT_MAX(groups / ROW_GROUPS, 1)},
                           commands);
    pt_internal_barrier(device, commands);
    pt_lavapipe_write_stamp(device, commands, w->stamps, 2 * index + 1);
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    struct run *run = &w->runs[index];
    if (PT_SUCCEEDS(device->vk->EndCommandBuffer(commands)) &&
        PT_SUCCEEDS(device->vk->QueueSubmit(w->queue->handle, 1, &info, run->fence)))
        *run = (struct run){commands, run->fence, groups, is_filler};
    else
        pt_internal_free(w->queue, commands);
}

static void add_curve(const struct pt_settling *settling, struct pt_outcome *out)
{
    if (!PT_RESERVE(&out->warmup_speeds, settling->windows) ||
        !PT_RESERVE(&out->warmup_ends_ns, settling->windows))
        return;
    for (uint32_t i = 0; i < settling->windows; i++) {
        out->warmup_speeds.items[out->warmup_speeds.count++] = settling->speeds[i];
        out->warmup_ends_ns.items[out->warmup_ends_ns.count++] = settling->ends_ns[i];
    }
}

void pt_warm_up(struct pt_warmup *w, struct pt_outcome *out)
{
    if (!w)
        return;
    struct pt_vk_device *device = w->queue->device;
    struct pt_settling settling = {w->needs->steady_ns, .known_speed = device->settled_speed};
    /* For stamps that give too little time. */
    const uint64_t deadline_ns = pt_now_ns() + PT_MAX(10 * settling.steady_ns, PT_SECOND);
    if (!w->filler_groups)
        submit(w, false); /* pays for compiling */
    for (uint32_t i = 1; i <= RUNS; i++)
        finish(w, (w->last + i) % RUNS);
    w->span_ns = w->busy_ns = w->calibration_ns = 0;
    submit(w, false);
    for (bool goes_on = true; goes_on && pt_now_ns() < deadline_ns;) {
        const uint32_t earlier = w->last;
        submit(w, false);
        goes_on = pt_settling_add(&settling, w->runs[earlier].groups, finish(w, earlier));
        pt_output_heartbeat();
    }
    device->settled_speed = settling.best_speed;
    out->warmup_unsettled = settling.windows == PT_MOST_WINDOWS && !device->identity.is_cpu;
    if (!w->filler_groups)
        w->filler_groups =
            PT_MAX(w->groups / (uint32_t)(w->needs->run_ns / filler_ns), PT_FEWEST_GROUPS);
    add_curve(&settling, out);
}

void pt_warmup_fill(struct pt_warmup *warmup)
{
    if (warmup)
        submit(warmup, true);
}

double pt_warmup_calibration_ns(struct pt_warmup *warmup, bool of_last)
{
    if (!warmup)
        return 0;
    finish(warmup, (warmup->last + RUNS - 1) % RUNS);
    if (of_last)
        finish(warmup, warmup->last);
    return warmup->calibration_ns;
}

void pt_warmup_account(const struct pt_warmup *warmup, struct pt_outcome *out)
{
    out->paced_ns = warmup ? (uint64_t)warmup->span_ns : 0;
    out->filled_ns = warmup ? (uint64_t)warmup->busy_ns : 0;
}

void pt_warmup_free(struct pt_warmup *w)
{
    if (!w)
        return;
    const struct pt_vk_device *device = w->queue->device;
    for (size_t i = 0; i < RUNS; i++) {
        pt_internal_free(w->queue, w->runs[i].commands);
        device->vk->DestroyFence(device->handle, w->runs[i].fence, NULL);
    }
    pt_own_shader_destroy(device, &w->shader);
    device->vk->DestroyQueryPool(device->handle, w->stamps, NULL);
    device->vk->DestroyBuffer(device->handle, w->buffer, NULL);
    device->vk->FreeMemory(device->handle, w->memory, NULL);
    free(w);
}
