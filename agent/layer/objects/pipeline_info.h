/* Which parts of a graphics pipeline's create info count. The others may point at garbage. */
#ifndef PT_LAYER_PIPELINE_INFO_H
#define PT_LAYER_PIPELINE_INFO_H
#include "agent/layer/core/arena.h"
#include "agent/layer/core/device.h"

/* Makes *info own all that counts, and sets all other pointers to NULL, so that a pipeline can be
 * made of it again. That needs a module in each stage, and the handles of new libraries. */
void pt_graphics_info_own(const struct pt_vk_device *device, struct pt_arena *arena,
                          VkGraphicsPipelineCreateInfo *info);
void pt_compute_info_own(struct pt_arena *arena, VkComputePipelineCreateInfo *info);

/* The parts that the info itself describes, as against its libraries. */
VkGraphicsPipelineLibraryFlagsEXT pt_graphics_info_parts(const VkGraphicsPipelineCreateInfo *info);
/* Whether a stage of pStages belongs to those parts. */
bool pt_parts_have_stage(VkGraphicsPipelineLibraryFlagsEXT parts, VkShaderStageFlagBits stage);
bool pt_state_is_dynamic(const VkGraphicsPipelineCreateInfo *info, VkDynamicState state);

#define PT_PART_INPUT VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT
#define PT_PART_GEOMETRY VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT
#define PT_PART_FRAGMENTS VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT
#define PT_PART_OUTPUT VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT
#endif
