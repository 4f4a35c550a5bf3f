/* The device that every case starts with, and the objects that cases make on it. Nothing returns a
 * failure: it ends the program. */
#ifndef PT_CASES_GPU_H
#define PT_CASES_GPU_H
#include "agent/sample/kit/fail.h"

#include <stdbool.h>
#include <stdint.h>

#define S(name) VK_STRUCTURE_TYPE_##name
#define NEED(test) ((test) ? (void)0 : kit_exit(KIT_FAILED, "%s:%d: %s", __FILE__, __LINE__, #test))
#define OK(call) NEED((call) >= 0)
#define ALL_STAGES VK_PIPELINE_STAGE_ALL_COMMANDS_BIT
#define PUSH_STAGES (VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)
#define RGBA VK_FORMAT_R8G8B8A8_UNORM
#define WHOLE_COLOUR                                                                               \
    {                                                                                              \
        VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1                                                      \
    }
#define SHADER(code) make_shader(code, sizeof(code))

enum {
    SIDE = 64,
    IN_FLIGHT = 3, /* frames */
};

struct buffer {
    VkBuffer handle;
    uint32_t *words; /* mapped, and coherent */
};

struct image {
    VkImage handle;
    VkImageView view;
};

struct gpu {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkDescriptorSetLayout set_layout; /* a texture at 0, and a storage buffer at 1 */
    VkDescriptorSet set;              /* has `data` */
    VkPipelineLayout layout;
    VkPipeline flat, count;
    struct image target;
    struct buffer data;
    VkCommandBuffer commands[IN_FLIGHT];
    VkFence fences[IN_FLIGHT];
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label;
};

/* What every function here works on. A case with two devices exchanges it. */
extern struct gpu gpu;

struct device_needs {
    bool addresses, push_descriptors;
    const char *extensions[4]; /* any others */
    void *features;            /* theirs; or NULL */
};

void open_instance(void);
void open_device(struct device_needs needs);

struct graphics_config {
    VkShaderModule fragment; /* destroyed at once */
    VkFormat format;
    VkPipelineLayout layout;
    VkRenderPass pass; /* null for dynamic rendering */
    bool adds;         /* to what the target holds */
};

struct buffer make_buffer(VkDeviceSize size, VkBufferUsageFlags usage);
VkImageView make_view(VkImage image, VkFormat format);
struct image make_image(VkImageUsageFlags usage);
VkShaderModule make_shader(const uint32_t *code, size_t size);
VkShaderModule make_flat_shader(void);
VkShaderModule make_count_shader(void);
VkPipeline make_graphics(struct graphics_config config);
/* Destroys the module at once. */
VkPipeline make_compute(VkShaderModule module, VkPipelineLayout layout);
VkCommandPool make_pool(void);
VkCommandBuffer make_commands(VkCommandPool pool, VkCommandBufferLevel level);
VkCommandBuffer make_primary(void);
VkFence make_fence(bool signalled);
VkSemaphore make_semaphore(VkSemaphoreType type);
VkQueryPool make_queries(VkQueryType type, uint32_t count);
#endif
