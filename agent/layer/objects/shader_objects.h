/* The app's shader objects. Those that are bound together stand for a pipeline, which links one
 * library for each of them. */
#ifndef PT_LAYER_SHADER_OBJECTS_H
#define PT_LAYER_SHADER_OBJECTS_H
#include "agent/layer/objects/pipelines.h"

#ifdef VK_EXT_shader_object
/* What is bound after vkCmdBindShadersEXT, of those stages that are in `of_point`. `before` and the
 * result may be NULL. Only the thread that measures may call it. */
struct pt_known_pipeline *pt_shader_objects_bind(const struct pt_vk_device *device,
                                                 struct pt_known_pipeline *before,
                                                 VkShaderStageFlags of_point, uint32_t count,
                                                 const VkShaderStageFlagBits *stages,
                                                 const VkShaderEXT *shaders);
#endif

extern const struct pt_hook pt_shader_object_hooks[];
#endif
