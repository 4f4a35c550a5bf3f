/* passtime-sample: a small Vulkan app whose true costs are known. */
#include <stdlib.h>

#include "agent/sample/frame.h"
#include "agent/sample/gl.h"
#include "agent/sample/hitches.h"
#include "agent/sample/kit/command.h"

/* `mark` is from before the first targets were made. */
static void fit_targets(struct sample *sample, const struct kit_owned *mark)
{
    VkExtent2D size = sample->screen.size;
    VkExtent2D old = sample->targets.picture.size;
    if (size.width == old.width && size.height == old.height)
        return;
    kit_gpu_release(&sample->gpu, mark);
    sample_targets_create(&sample->targets, &sample->gpu, &sample->passes, size,
                          sample->scales.bloom);
}

static void submit(const struct sample *sample, VkCommandBuffer cmd, VkFence fence)
{
    const struct kit_screen *screen = &sample->screen;
    const VkPipelineStageFlags copy_stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = screen->acquired ? 1 : 0,
        .pWaitSemaphores = &screen->acquired,
        .pWaitDstStageMask = &copy_stage,
        .commandBufferCount = 1,
        .pCommandBuffers = &cmd,
        .signalSemaphoreCount = screen->finished ? 1 : 0,
        .pSignalSemaphores = &screen->finished,
    };
    KIT_CHECK(vkQueueSubmit(sample->gpu.queue, 1, &info, fence));
}

static void run(struct sample *sample, const struct sample_options *options)
{
    const uint32_t frames = options->frames;
    struct kit_gpu *gpu = &sample->gpu;
    VkCommandPool pool = kit_pool_create(gpu, gpu->family);
    VkCommandBuffer cmd = kit_commands_allocate(gpu, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    VkFence done = kit_fence_create(gpu);
    const struct sample_hitches hitches = sample_hitches_create(gpu, options);
    const struct kit_owned *before_targets = gpu->owned;

    for (uint64_t frame = 1; frames == 0 || frame <= frames; frame++) {
        if (!kit_screen_acquire(&sample->screen))
            break;
        fit_targets(sample, before_targets);
        const uint32_t load = sample_hitch_at(options->load, frame);
        sample->scales.scene = options->scales.scene * (load ? load : 1);
        kit_commands_begin(cmd, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, NULL);
        sample_hitches_run(&hitches, gpu, cmd, frame);
        sample_frame_record(sample, cmd, frame);
        KIT_CHECK(vkEndCommandBuffer(cmd));
        submit(sample, cmd, done);
        kit_screen_present(&sample->screen);
        kit_fence_finish(gpu, done);
    }
}

int main(int argc, char **argv)
{
    const struct sample_options options = sample_options_parse(argc, argv);
    if (options.gl) {
        sample_gl_run(&options);
        return EXIT_SUCCESS;
    }
    const struct kit_gpu_config config = {
        .name = "passtime-sample",
        .api_version = VK_API_VERSION_1_1,
        .size = options.size,
        .headless = options.headless,
    };
    struct sample sample = {.scales = options.scales};
    kit_gpu_open(&sample.gpu, &config);
    kit_gpu_start(&sample.gpu, NULL, NULL);
    kit_screen_open(&sample.screen, &sample.gpu, options.size);
    sample_passes_create(&sample.passes, &sample.gpu, sample.screen.format);
    run(&sample, &options);
    kit_screen_close(&sample.screen);
    kit_gpu_close(&sample.gpu);
    return EXIT_SUCCESS;
}
