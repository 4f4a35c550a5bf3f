#include "tests/app/tally.h"

#include "tests/app/queues.h"
#include "tests/app/stage.h"
#include "tests/app/submit.h"

static const uint32_t tally_comp[] = {
#include "tests/app/shaders/modern/tally.comp.inc"
};
const struct kit_spirv tally_shader = {tally_comp, sizeof tally_comp};

struct tally tally_create(struct app *app)
{
    const struct block block =
        block_create(app,
                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                         VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                     NULL, sizeof(VkDrawIndirectCommand));
    const union kit_descriptor whole = {.buffer = {block.buffer, block.offset, block.size}};
    return (struct tally){block, kit_set_create(&app->gpu, &app->compute_layout, &whole)};
}

VkCommandBuffer tally_begin_frame(struct app *app, const struct tally *tally, uint32_t vertices)
{
    VkDrawIndirectCommand *draw = tally->block.data;
    if (app->frame > 1 && draw->vertexCount != vertices)
        kit_exit(KIT_FAILED, "the tally is %u, not %u", draw->vertexCount, vertices);
    *draw = (VkDrawIndirectCommand){.instanceCount = 1};
    return queues_begin(app);
}

void tally_end_frame(struct app *app, const struct tally *tally, VkCommandBuffer cmd)
{
    const struct stage_pass pass = {.gain = 1};
    stage_barrier(cmd);
    stage_begin(app, cmd, "Tally");
    stage_begin_rendering(app, cmd, &pass);
    stage_draw(app, cmd, &pass);
    vkCmdDrawIndirect(cmd, tally->block.buffer, tally->block.offset, 1, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    stage_barrier_to_host(cmd);
    submit_last(app, cmd);
}
