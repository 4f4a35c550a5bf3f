/* Hooks for draws, and for the commands that are each a stage of their own. */
#include "agent/layer/contents.h"
#include "agent/layer/objects.h"
#include "agent/layer/probes.h"
#include "agent/layer/reads.h"
#include "agent/layer/stage_commands.h"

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

#define DEFINE_DRAW(...) DRAW_HOOK(__VA_ARGS__)
#define DEFINE_STAGE(...) STAGE_HOOK(__VA_ARGS__)
#define ENTRY(name, ...) PT_HOOK(Cmd##name),

DRAWS(DEFINE_DRAW)
STAGES(DEFINE_STAGE)

const struct pt_hook pt_work_hooks[] = {DRAWS(ENTRY) STAGES(ENTRY){0}};
