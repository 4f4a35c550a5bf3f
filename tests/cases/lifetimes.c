/* Processes, instances, devices and objects that come and go round the usual frame. */
#include "tests/cases/cases.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* In frames 58 to 62 a child is forked. It ends with 0: _exit, 1: exec, 2: exit. */
static void forks(struct run run)
{
    start_plainly();
    EACH_FRAME (n, run) {
        record_scene_and_sim(begin_frame(n));
        if (abs((int)n - EVENT_FRAME) <= 2) {
            int status;
            pid_t child = fork();
            if (!child && run.variant == 1)
                execlp("true", "true", NULL);
            if (!child)
                (run.variant == 2 ? exit : _exit)(0);
            NEED(waitpid(child, &status, 0) == child);
        }
        end_frame(n);
    }
}

/* In each frame a second device runs Other (64 invocations), and is waited for. It is of 0: the
 * same instance, 1: another. A third instance comes and goes in frame 60. */
static void two_devices(struct run run)
{
    start_plainly();
    const struct gpu first = gpu;
    if (run.variant)
        open_instance();
    open_device((struct device_needs){0});
    const struct gpu second = gpu;
    EACH_FRAME (n, run) {
        gpu = first;
        record_scene_and_sim(begin_frame(n));
        const uint32_t index = send_frame(n, gpu.fences[n % IN_FLIGHT]);
        gpu = second;
        VkCommandBuffer c = begin_commands(gpu.commands[0], 0);
        record_dispatch(c, "Other", gpu.count, 1);
        submit_batch((struct batch){end_commands(c)});
        OK(vkQueueWaitIdle(gpu.queue));
        if (n == EVENT_FRAME) {
            open_instance();
            vkDestroyInstance(gpu.instance, NULL);
        }
        gpu = first;
        present_image(&main_window, index);
    }
}

static VkRenderPass make_render_pass(void)
{
    const VkAttachmentReference colour = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentDescription attachment = {
        0, RGBA, 1, VK_ATTACHMENT_LOAD_OP_CLEAR, .initialLayout = colour.layout, colour.layout};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, &colour};
    const VkRenderPassCreateInfo info = {
        S(RENDER_PASS_CREATE_INFO), NULL, 0, 1, &attachment, 1, &subpass};
    VkRenderPass pass;
    OK(vkCreateRenderPass(gpu.device, &info, NULL, &pass));
    return pass;
}

static VkPipelineLayout make_layout(VkDescriptorSetLayout set)
{
    const VkPipelineLayoutCreateInfo info = {S(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1,
                                             &set, 1, &(VkPushConstantRange){PUSH_STAGES, 0, 4}};
    VkPipelineLayout layout;
    OK(vkCreatePipelineLayout(gpu.device, &info, NULL, &layout));
    return layout;
}

static VkDescriptorSetLayout make_pushed_set_layout(void)
{
    const VkDescriptorSetLayoutBinding binding = {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1,
                                                  VK_SHADER_STAGE_COMPUTE_BIT};
    const VkDescriptorSetLayoutCreateInfo info = {
        S(DESCRIPTOR_SET_LAYOUT_CREATE_INFO), NULL,
        VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR, 1, &binding};
    VkDescriptorSetLayout set;
    OK(vkCreateDescriptorSetLayout(gpu.device, &info, NULL, &set));
    return set;
}

static VkDescriptorUpdateTemplate make_template(VkPipelineLayout layout)
{
    const VkDescriptorUpdateTemplateEntry entry = {1, 0, 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
    const VkDescriptorUpdateTemplateCreateInfo info = {
        S(DESCRIPTOR_UPDATE_TEMPLATE_CREATE_INFO),
        NULL,
        0,
        1,
        &entry,
        VK_DESCRIPTOR_UPDATE_TEMPLATE_TYPE_PUSH_DESCRIPTORS_KHR,
        VK_NULL_HANDLE,
        VK_PIPELINE_BIND_POINT_COMPUTE,
        layout};
    VkDescriptorUpdateTemplate made;
    OK(vkCreateDescriptorUpdateTemplate(gpu.device, &info, NULL, &made));
    return made;
}

static void record_classic_scene(VkCommandBuffer c, VkRenderPass pass, VkFramebuffer framebuffer,
                                 VkPipeline pipeline)
{
    const VkRenderPassBeginInfo info = {
        S(RENDER_PASS_BEGIN_INFO),           NULL, pass, framebuffer, {.extent = {SIDE, SIDE}}, 1,
        &(VkClearValue){.color.uint32 = {0}}};
    open_label(c, "Scene");
    record_transition(c, gpu.target.handle, VK_IMAGE_LAYOUT_UNDEFINED,
                      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    vkCmdBeginRenderPass(c, &info, VK_SUBPASS_CONTENTS_INLINE);
    bind_graphics(c, pipeline, SIDE);
    vkCmdDraw(c, 3, 1, 0, 0);
    vkCmdDraw(c, 3, 1, 0, 0);
    vkCmdEndRenderPass(c);
    gpu.end_label(c);
}

/* The pipelines outlive their modules, layout and render pass. A layout for push constants, and the
 * template that pushes Sim's descriptor, are destroyed between recording and submitting. */
static void destroyed_early(struct run run)
{
    start_with((struct device_needs){.push_descriptors = true});
    const PFN_vkCmdPushDescriptorSetWithTemplateKHR push =
        (PFN_vkCmdPushDescriptorSetWithTemplateKHR)vkGetDeviceProcAddr(
            gpu.device, "vkCmdPushDescriptorSetWithTemplateKHR");
    VkDescriptorSetLayout set = make_pushed_set_layout();
    VkPipelineLayout layout = make_layout(set);
    VkRenderPass first_pass = make_render_pass(), pass = make_render_pass();
    VkPipeline scene =
        make_graphics((struct graphics_config){make_flat_shader(), RGBA, layout, first_pass});
    VkPipeline sim = make_compute(make_count_shader(), layout);
    const VkFramebufferCreateInfo info = {S(FRAMEBUFFER_CREATE_INFO), NULL, 0,    pass, 1,
                                          &gpu.target.view,           SIDE, SIDE, 1};
    VkFramebuffer framebuffer;
    OK(vkCreateFramebuffer(gpu.device, &info, NULL, &framebuffer));
    vkDestroyRenderPass(gpu.device, first_pass, NULL);
    vkDestroyPipelineLayout(gpu.device, layout, NULL);
    layout = make_layout(set); /* lavapipe 22.3.6 crashes unless a push's layout lasts */
    EACH_FRAME (n, run) {
        VkCommandBuffer c = begin_frame(n);
        const uint32_t index = acquire_image(&main_window, n);
        VkPipelineLayout brief = make_layout(set);
        VkDescriptorUpdateTemplate template = make_template(layout);
        VkDescriptorBufferInfo data = {gpu.data.handle, 0, VK_WHOLE_SIZE};
        vkCmdPushConstants(c, brief, PUSH_STAGES, 0, sizeof n, &n);
        record_classic_scene(c, pass, framebuffer, scene);
        open_label(c, "Sim");
        record_barrier(c);
        vkCmdBindPipeline(c, VK_PIPELINE_BIND_POINT_COMPUTE, sim);
        push(c, template, layout, 0, &data);
        data = (VkDescriptorBufferInfo){0};
        vkCmdDispatch(c, 2, 1, 1);
        gpu.end_label(c);
        record_show(c, &main_window, index, "Final", n);
        end_commands(c);
        vkDestroyDescriptorUpdateTemplate(gpu.device, template, NULL);
        vkDestroyPipelineLayout(gpu.device, brief, NULL);
        submit_batch((struct batch){c, main_window.acquired[n % IN_FLIGHT],
                                    main_window.drawn[index], gpu.fences[n % IN_FLIGHT]});
        present_image(&main_window, index);
    }
}

const struct app_case lifetime_cases[] = {
    {"fork", forks, 0},
    {"fork-exec", forks, 1},
    {"fork-exit", forks, 2},
    {"two-devices", two_devices, 0},
    {"two-instances", two_devices, 1},
    {"destroyed-early", destroyed_early},
    {0},
};
