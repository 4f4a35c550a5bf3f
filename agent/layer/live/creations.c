#include "agent/layer/live/creations.h"

#include "agent/layer/core/formats.h"
#include "agent/layer/live/output.h"

#include <stdio.h>
#include <string.h>

static struct pt_live_creations *newest, *current;
static uint64_t frame_start_ns;

static void keep_if_costly(struct pt_live_created *created, uint64_t handle, uint64_t time_ns)
{
    struct pt_live_object *cheapest = created->costliest;
    for (size_t i = 1; i < PT_NAMED_OBJECTS; i++)
        if (created->costliest[i].time_ns < cheapest->time_ns)
            cheapest = &created->costliest[i];
    if (time_ns > cheapest->time_ns)
        *cheapest = (struct pt_live_object){.handle = handle, .time_ns = time_ns};
}

void pt_live_leave_creating(const struct pt_live_call *call, enum pt_object_kind kind,
                            const void *handles, uint32_t count, uint64_t bytes)
{
    PT_LOCKED(&pt_live_mutex);
    const bool background = !pt_live_call_counts(call);
    const uint64_t end_ns = pt_live_end_call(call, true);
    if (!current) {
        if (!(current = calloc(1, sizeof *current)))
            return;
        current->older = newest;
        newest = current;
    }
    struct pt_live_created *created = &current->of[kind][background];
    struct pt_creations *sum = &created->sum;
    const uint64_t start_ns = PT_MAX(call->start_ns, frame_start_ns);
    /* Threads overlap. This is the time in which any was in such a call, or a little less. */
    sum->time_ns =
        PT_MAX(sum->time_ns + pt_excess(end_ns, PT_MAX(start_ns, sum->end_ns)), end_ns - start_ns);
    sum->end_ns = end_ns;
    sum->kind = kind;
    sum->background = background;
    sum->bytes += count ? bytes : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t handle;
        memcpy(&handle, (const char *)handles + i * sizeof handle, sizeof handle);
        if (!handle)
            continue;
        sum->count++;
        keep_if_costly(created, handle, 1 + (end_ns - call->start_ns) / count);
    }
}

struct pt_live_creations *pt_live_creations_take(uint64_t now_ns)
{
    struct pt_live_creations *taken = current;
    current = NULL;
    frame_start_ns = now_ns;
    return taken;
}

void pt_live_creations_free(struct pt_live_creations *creations)
{
    if (!creations)
        return;
    struct pt_live_creations **link = &newest;
    while (*link != creations)
        link = &(*link)->older;
    *link = creations->older;
    free(creations);
}

static enum pt_object_kind kind_of(VkObjectType type)
{
    switch (type) {
    case VK_OBJECT_TYPE_PIPELINE:
        return PT_OBJECT_PIPELINE;
    case VK_OBJECT_TYPE_SHADER_MODULE:
#ifdef VK_EXT_shader_object
    case VK_OBJECT_TYPE_SHADER_EXT:
#endif
        return PT_OBJECT_SHADER;
    case VK_OBJECT_TYPE_IMAGE:
        return PT_OBJECT_IMAGE;
    case VK_OBJECT_TYPE_BUFFER:
        return PT_OBJECT_BUFFER;
    case VK_OBJECT_TYPE_DEVICE_MEMORY:
        return PT_OBJECT_MEMORY;
    case VK_OBJECT_TYPE_SWAPCHAIN_KHR:
        return PT_OBJECT_SWAPCHAIN;
    default:
        return PT_OBJECT_KINDS;
    }
}

/* The newest with that handle, since a handle may be used again. */
static struct pt_live_object *find(enum pt_object_kind kind, uint64_t handle)
{
    for (struct pt_live_creations *each = newest; each; each = each->older)
        for (size_t background = 0; background < 2; background++)
            for (size_t i = PT_NAMED_OBJECTS; i-- > 0;)
                if (each->of[kind][background].costliest[i].handle == handle)
                    return &each->of[kind][background].costliest[i];
    return NULL;
}

static void note_name(const VkDebugUtilsObjectNameInfoEXT *info)
{
    const enum pt_object_kind kind = kind_of(info->objectType);
    if (kind == PT_OBJECT_KINDS || !info->objectHandle || !info->pObjectName)
        return;
    PT_LOCKED(&pt_live_mutex);
    struct pt_live_object *object = find(kind, info->objectHandle);
    if (object)
        snprintf(object->name, sizeof object->name, "%s", info->pObjectName);
}

static VKAPI_ATTR VkResult VKAPI_CALL
SetDebugUtilsObjectNameEXT(VkDevice device, const VkDebugUtilsObjectNameInfoEXT *info)
{
    note_name(info);
    return pt_live_below(device)->SetDebugUtilsObjectNameEXT(device, info);
}

/* Of its texels; the driver may need more. */
static uint64_t image_bytes(const VkImageCreateInfo *info)
{
    VkExtent3D size = info->extent;
    uint64_t bytes = 0;
    for (uint32_t level = 0; level < info->mipLevels; level++) {
        bytes += pt_format_bytes(pt_format_block(info->format), size);
        size = (VkExtent3D){PT_MAX(size.width / 2, 1), PT_MAX(size.height / 2, 1),
                            PT_MAX(size.depth / 2, 1)};
    }
    return bytes * info->arrayLayers * info->samples;
}

// clang-format off
#define ONE(info, type) \
    (VkDevice h, const info *a, const VkAllocationCallbacks *b, __typeof__(type) *out), (h, a, b, out), 1
#define PIPELINES(info) (VkDevice h, VkPipelineCache c, uint32_t n, const info *a, \
    const VkAllocationCallbacks *b, VkPipeline *out), (h, c, n, a, b, out), n

#ifdef VK_EXT_shader_object
#define SHADER_OBJECTS(X) \
    X(CreateShadersEXT, COMPILE, SHADER, 0, (VkDevice h, uint32_t n, const VkShaderCreateInfoEXT *a, \
      const VkAllocationCallbacks *b, VkShaderEXT *out), (h, n, a, b, out), n)
#else
#define SHADER_OBJECTS(X)
#endif

/* X(command, part, kind, bytes, (parameters), (arguments), count) */
#define CREATING(X) \
    X(CreateGraphicsPipelines, COMPILE, PIPELINE, 0, PIPELINES(VkGraphicsPipelineCreateInfo)) \
    X(CreateComputePipelines, COMPILE, PIPELINE, 0, PIPELINES(VkComputePipelineCreateInfo)) \
    X(CreateRayTracingPipelinesNV, COMPILE, PIPELINE, 0, PIPELINES(VkRayTracingPipelineCreateInfoNV)) \
    X(CreateRayTracingPipelinesKHR, COMPILE, PIPELINE, 0, (VkDevice h, VkDeferredOperationKHR d, \
      VkPipelineCache c, uint32_t n, const VkRayTracingPipelineCreateInfoKHR *a, \
      const VkAllocationCallbacks *b, VkPipeline *out), (h, d, c, n, a, b, out), n) \
    X(CreateShaderModule, COMPILE, SHADER, a->codeSize, ONE(VkShaderModuleCreateInfo, VkShaderModule)) \
    SHADER_OBJECTS(X) \
    X(CreateImage, UPLOAD, IMAGE, image_bytes(a), ONE(VkImageCreateInfo, VkImage)) \
    X(CreateBuffer, UPLOAD, BUFFER, a->size, ONE(VkBufferCreateInfo, VkBuffer)) \
    X(AllocateMemory, UPLOAD, MEMORY, a->allocationSize, ONE(VkMemoryAllocateInfo, VkDeviceMemory))
// clang-format on

/* A deferred operation has yet to write its handles. */
#define HOOK(name, part, kind, bytes, parameters, arguments, count)                                \
    static VKAPI_ATTR VkResult VKAPI_CALL name parameters                                          \
    {                                                                                              \
        const struct pt_live_call call = pt_live_enter(PT_LIVE_##part, "vk" #name);                \
        const VkResult result = pt_live_below(h)->name arguments;                                  \
        const bool made = result >= VK_SUCCESS && result != VK_OPERATION_DEFERRED_KHR;             \
        pt_live_leave_creating(&call, PT_OBJECT_##kind, out, made ? (count) : 0,                   \
                               made ? (bytes) : 0);                                                \
        return result;                                                                             \
    }
#define DEFINE(...) HOOK(__VA_ARGS__)
#define ENTRY(name, ...) PT_HOOK(name),

CREATING(DEFINE)

const struct pt_hook pt_live_creation_hooks[] = {
    CREATING(ENTRY) PT_HOOK(SetDebugUtilsObjectNameEXT), {0}};
