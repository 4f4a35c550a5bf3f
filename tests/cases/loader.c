/* passtime-loader: a thread that has just recorded commands creates a slow pipeline, twice. The
 * frames go on during the first. The frame whose number it prints waits for the second. */
#include "tests/cases/cases.h"
#include "tests/cases/worker.h"

#include <stdatomic.h>
#include <stdio.h>

static const uint32_t effect_comp[] = {
#include "shaders/sample/effect.comp.inc"
};

static VkPipelineLayout layout;
static VkCommandBuffer own;
static atomic_bool is_done;

static void make_layout(void)
{
    const VkDescriptorSetLayoutBinding state = {0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo set_info = {S(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                                      .bindingCount = 1, .pBindings = &state};
    VkDescriptorSetLayout set;
    OK(vkCreateDescriptorSetLayout(gpu.device, &set_info, NULL, &set));
    const VkPipelineLayoutCreateInfo info = {S(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1,
                                             .pSetLayouts = &set};
    OK(vkCreatePipelineLayout(gpu.device, &info, NULL, &layout));
}

static void load(uint32_t job)
{
    if (job == 1)
        end_commands(begin_commands(own, 0));
    make_compute(SHADER(effect_comp), layout);
    is_done = true;
}

static uint32_t go_on(uint32_t n, uint32_t frames)
{
    for (; frames; frames--) {
        sleep_ms(2);
        usual_frame(n++);
    }
    return n;
}

int main(void)
{
    struct worker worker;
    start_plainly();
    make_layout();
    own = make_commands(make_pool(), VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    start_worker(&worker, load, 2);
    uint32_t n = go_on(1, 20);
    give_frame(&worker);
    while (!is_done)
        n = go_on(n, 1);
    await_frame(&worker);
    n = go_on(n, 10);
    printf("%u\n", n);
    give_frame(&worker);
    await_frame(&worker);
    go_on(n, 10);
    join_worker(&worker);
    OK(vkDeviceWaitIdle(gpu.device));
    return 0;
}
