/* Hooks for draws, and for the commands that are each a stage of their own. */
#include "agent/layer/contents.h"
#include "agent/layer/objects.h"
#include "agent/layer/probes.h"
#include "agent/layer/reads.h"

/* False if the command must be left out. */
static bool note_draws(struct pt_recording *recording, uint32_t count, bool mesh)
{
    if (mesh) /* VUID 07074 */
        pt_probe_give_up(recording, PT_QUERY_STATISTICS,
                         "pipeline statistics cannot span mesh shaders");
    uint32_t call = recording->draw_calls++;
    pt_contents_note_use(recording, VK_PIPELINE_BIND_POINT_GRAPHICS);
    if (recording->steps.count && PT_LAST(&recording->steps)->type == PT_STEP_DRAWS) {
        PT_LAST(&recording->steps)->draws += count;
        PT_LAST(&recording->steps)->calls++;
    } else {
        pt_recording_add(recording, (struct pt_step){PT_STEP_DRAWS, .draws = count,
                                                     .first_call = call, .calls = 1});
    }
    return pt_experiment_draw(recording, call);
}

static void note_uses(struct pt_recording *recording, enum pt_work_kind kind)
{
    recording->uses_noted = false;
    if (kind == PT_WORK_COMPUTE)
        pt_contents_note_use(recording, VK_PIPELINE_BIND_POINT_COMPUTE);
    else if (kind == PT_WORK_RAYS)
        pt_contents_note_use(recording, VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR);
}

/* A capture holds the draws side by side. If it kept the app's wider stride, it is garbage. */
static uint32_t checked_draws(uint32_t count, uint32_t stride, size_t size)
{
    if (count > 1 && stride > size)
        pt_layer_fail("the capture is faulty: its GFXReconstruct ignored the stride of "
                      "vkCmdDrawMultiEXT. Capture an OpenGL app with `passtime frame --gl zink`, "
                      "and any other with a newer GFXReconstruct or without VK_EXT_multi_draw");
    return count;
}

static struct pt_work sized(VkExtent3D extent)
{
    return (struct pt_work){.width = extent.width, .height = extent.height, .depth = extent.depth};
}

static struct pt_work groups(uint32_t x, uint32_t y, uint32_t z)
{
    return sized((VkExtent3D){x, y, z});
}

static struct pt_work between(const VkOffset3D corners[2])
{
    return groups((uint32_t)abs(corners[1].x - corners[0].x),
                  (uint32_t)abs(corners[1].y - corners[0].y),
                  (uint32_t)abs(corners[1].z - corners[0].z));
}

static struct pt_work moving(const struct pt_recording *recording, VkImage source, VkImage target,
                             struct pt_work work)
{
    work.source = pt_image_number(recording->device, source);
    work.target = pt_image_number(recording->device, target);
    return work;
}

static struct pt_work clearing(const struct pt_recording *recording, VkImage handle,
                               const VkImageSubresourceRange *range)
{
    const struct pt_image *image = pt_map_get(&recording->device->images, PT_KEY(handle));
    struct pt_work work = {0};
    if (image && range->baseMipLevel == 0) {
        work = sized(image->extent);
        work.clears = range->baseArrayLayer == 0 && range->layerCount >= image->layers &&
                      range->levelCount >= image->levels;
    }
    return moving(recording, VK_NULL_HANDLE, handle, work);
}

static struct pt_work bytes(VkDeviceSize size)
{
    return (struct pt_work){.bytes = size == VK_WHOLE_SIZE ? 0 : size};
}

/* `size` points at the first region's size; regions lie `stride` bytes apart. */
static struct pt_work all_bytes(const VkDeviceSize *size, uint32_t count, size_t stride)
{
    VkDeviceSize sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += size[i * stride / sizeof *size];
    return bytes(sum);
}

#define UNKNOWN ((struct pt_work){0})
#define MOVING(source, target, size) moving(recording, source, target, size)
#define BOTH(size) MOVING(i->srcImage, i->dstImage, size)
#define SPREAD(...) __VA_ARGS__
#define INDIRECT (VkBuffer b, VkDeviceSize at, uint32_t n, uint32_t step), (b, at, n, step)
#define COUNTED                                                                                    \
    (VkBuffer b, VkDeviceSize at, VkBuffer c, VkDeviceSize c_at, uint32_t n, uint32_t step),       \
        (b, at, c, c_at, n, step)
#define THREE (uint32_t x, uint32_t y, uint32_t z), (x, y, z)
#define IMAGES(region)                                                                             \
    (VkImage s, VkImageLayout sl, VkImage d, VkImageLayout dl, uint32_t n, const region *r),       \
        (s, sl, d, dl, n, r)
#define INFO(type) (const type *i), (i)
#define TABLE const VkStridedDeviceAddressRegionKHR

// clang-format off
/* X(command, draws, is mesh, (parameters), (arguments)) */
#define DRAWS(X) \
    X(Draw, 1, false, (uint32_t a, uint32_t b, uint32_t c, uint32_t d), (a, b, c, d)) \
    X(DrawIndexed, 1, false, (uint32_t a, uint32_t b, uint32_t c, int32_t d, uint32_t e), \
      (a, b, c, d, e)) \
    X(DrawIndirect, n, false, INDIRECT) \
    X(DrawIndexedIndirect, n, false, INDIRECT) \
    X(DrawIndirectCount, 1, false, COUNTED) \
    X(DrawIndexedIndirectCount, 1, false, COUNTED) \
    X(DrawIndirectByteCountEXT, 1, false, \
      (uint32_t a, uint32_t b, VkBuffer c, VkDeviceSize d, uint32_t e, uint32_t f), \
      (a, b, c, d, e, f)) \
    X(DrawMultiEXT, checked_draws(n, d, sizeof *a), false, \
      (uint32_t n, const VkMultiDrawInfoEXT *a, uint32_t b, uint32_t c, uint32_t d), \
      (n, a, b, c, d)) \
    X(DrawMultiIndexedEXT, checked_draws(n, d, sizeof *a), false, \
      (uint32_t n, const VkMultiDrawIndexedInfoEXT *a, uint32_t b, uint32_t c, uint32_t d, \
       const int32_t *e), (n, a, b, c, d, e)) \
    X(DrawMeshTasksEXT, 1, true, THREE) \
    X(DrawMeshTasksIndirectEXT, n, true, INDIRECT) \
    X(DrawMeshTasksIndirectCountEXT, 1, true, COUNTED) \
    X(DrawMeshTasksNV, 1, true, (uint32_t a, uint32_t b), (a, b)) \
    X(DrawMeshTasksIndirectNV, n, true, INDIRECT) \
    X(DrawMeshTasksIndirectCountNV, 1, true, COUNTED)

/* X(command, kind, size, (parameters), (arguments)); an image's size is its first region's. */
#define STAGES(X) \
    X(Dispatch, COMPUTE, groups(x, y, z), THREE) \
    X(DispatchBase, COMPUTE, groups(x, y, z), \
      (uint32_t a, uint32_t b, uint32_t c, uint32_t x, uint32_t y, uint32_t z), (a, b, c, x, y, z)) \
    X(DispatchIndirect, COMPUTE, UNKNOWN, (VkBuffer b, VkDeviceSize at), (b, at)) \
    X(CopyBuffer, TRANSFER, all_bytes(&r->size, n, sizeof *r), \
      (VkBuffer s, VkBuffer d, uint32_t n, const VkBufferCopy *r), (s, d, n, r)) \
    X(CopyBuffer2, TRANSFER, all_bytes(&i->pRegions->size, i->regionCount, sizeof *i->pRegions), \
      INFO(VkCopyBufferInfo2)) \
    X(CopyImage, TRANSFER, MOVING(s, d, sized(r->extent)), IMAGES(VkImageCopy)) \
    X(CopyImage2, TRANSFER, BOTH(sized(i->pRegions->extent)), INFO(VkCopyImageInfo2)) \
    X(ResolveImage, TRANSFER, MOVING(s, d, sized(r->extent)), IMAGES(VkImageResolve)) \
    X(ResolveImage2, TRANSFER, BOTH(sized(i->pRegions->extent)), INFO(VkResolveImageInfo2)) \
    X(BlitImage, TRANSFER, MOVING(s, d, between(r->dstOffsets)), \
      (VkImage s, VkImageLayout sl, VkImage d, VkImageLayout dl, uint32_t n, const VkImageBlit *r, \
       VkFilter f), (s, sl, d, dl, n, r, f)) \
    X(BlitImage2, TRANSFER, BOTH(between(i->pRegions->dstOffsets)), INFO(VkBlitImageInfo2)) \
    X(CopyBufferToImage, TRANSFER, MOVING(VK_NULL_HANDLE, d, sized(r->imageExtent)), \
      (VkBuffer s, VkImage d, VkImageLayout dl, uint32_t n, const VkBufferImageCopy *r), \
      (s, d, dl, n, r)) \
    X(CopyBufferToImage2, TRANSFER, \
      MOVING(VK_NULL_HANDLE, i->dstImage, sized(i->pRegions->imageExtent)), \
      INFO(VkCopyBufferToImageInfo2)) \
    X(CopyImageToBuffer, TRANSFER, MOVING(s, VK_NULL_HANDLE, sized(r->imageExtent)), \
      (VkImage s, VkImageLayout sl, VkBuffer d, uint32_t n, const VkBufferImageCopy *r), \
      (s, sl, d, n, r)) \
    X(CopyImageToBuffer2, TRANSFER, \
      MOVING(i->srcImage, VK_NULL_HANDLE, sized(i->pRegions->imageExtent)), \
      INFO(VkCopyImageToBufferInfo2)) \
    X(UpdateBuffer, TRANSFER, bytes(size), \
      (VkBuffer d, VkDeviceSize at, VkDeviceSize size, const void *data), (d, at, size, data)) \
    X(FillBuffer, TRANSFER, bytes(size), \
      (VkBuffer d, VkDeviceSize at, VkDeviceSize size, uint32_t data), (d, at, size, data)) \
    X(ClearColorImage, TRANSFER, clearing(recording, d, r), \
      (VkImage d, VkImageLayout dl, const VkClearColorValue *v, uint32_t n, \
       const VkImageSubresourceRange *r), (d, dl, v, n, r)) \
    X(ClearDepthStencilImage, TRANSFER, clearing(recording, d, r), \
      (VkImage d, VkImageLayout dl, const VkClearDepthStencilValue *v, uint32_t n, \
       const VkImageSubresourceRange *r), (d, dl, v, n, r)) \
    X(TraceRaysKHR, RAYS, groups(x, y, z), \
      (TABLE *a, TABLE *b, TABLE *c, TABLE *d, uint32_t x, uint32_t y, uint32_t z), \
      (a, b, c, d, x, y, z)) \
    X(TraceRaysIndirectKHR, RAYS, UNKNOWN, \
      (TABLE *a, TABLE *b, TABLE *c, TABLE *d, VkDeviceAddress e), (a, b, c, d, e)) \
    X(TraceRaysIndirect2KHR, RAYS, UNKNOWN, (VkDeviceAddress a), (a)) \
    X(BuildAccelerationStructuresKHR, OTHER, UNKNOWN, \
      (uint32_t n, const VkAccelerationStructureBuildGeometryInfoKHR *a, \
       const VkAccelerationStructureBuildRangeInfoKHR *const *b), (n, a, b)) \
    X(CopyAccelerationStructureKHR, OTHER, UNKNOWN, INFO(VkCopyAccelerationStructureInfoKHR))
// clang-format on

#define DRAW_HOOK(name, draws, mesh, parameters, arguments)                                        \
    static VKAPI_ATTR void VKAPI_CALL Cmd##name(VkCommandBuffer buffer, SPREAD parameters)         \
    {                                                                                              \
        PT_RECORDING(buffer);                                                                      \
        if (note_draws(recording, draws, mesh))                                                    \
            vk->Cmd##name(buffer, SPREAD arguments);                                               \
    }

#define STAGE_HOOK(name, its_kind, size, parameters, arguments)                                    \
    static VKAPI_ATTR void VKAPI_CALL Cmd##name(VkCommandBuffer buffer, SPREAD parameters)         \
    {                                                                                              \
        PT_RECORDING(buffer);                                                                      \
        struct pt_work stage = size;                                                               \
        stage.kind = PT_WORK_##its_kind;                                                           \
        stage.command = #name;                                                                     \
        pt_probe_stage_begin(recording, stage, true);                                              \
        note_uses(recording, stage.kind);                                                          \
        pt_probe_count_begin(recording);                                                           \
        vk->Cmd##name(buffer, SPREAD arguments);                                                   \
        pt_probe_count_end(recording);                                                             \
        pt_probe_stage_end(recording);                                                             \
    }

/* The extra step expands the shorthands above into two arguments. */
#define DEFINE_DRAW(...) DRAW_HOOK(__VA_ARGS__)
#define DEFINE_STAGE(...) STAGE_HOOK(__VA_ARGS__)
#define ENTRY(name, ...) PT_HOOK(Cmd##name),

DRAWS(DEFINE_DRAW)
STAGES(DEFINE_STAGE)

const struct pt_hook pt_work_hooks[] = {DRAWS(ENTRY) STAGES(ENTRY){0}};
