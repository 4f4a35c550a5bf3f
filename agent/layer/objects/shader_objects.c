#include "agent/layer/objects/shader_objects.h"

#include "agent/layer/core/hash.h"

#ifdef VK_EXT_shader_object
enum {
    STAGE_BITS = 32,
};

/* It lasts as long as the device, and so do its parts, whose addresses are its key. */
static struct pt_known_pipeline *set_of(const struct pt_vk_device *device,
                                        struct pt_known_pipeline *const parts[STAGE_BITS])
{
    struct pt_handle_table *sets = &device->objects->shader_sets;
    const uint64_t key = pt_hash(0, parts, STAGE_BITS * sizeof(struct pt_known_pipeline *)) | 1;
    struct pt_known_pipeline *set = pt_table_get(sets, key);
    if (set)
        return set;
    set = pt_pipeline_new_fixed("shader objects");
    bool ok = set && PT_RESERVE(&set->libraries, STAGE_BITS);
    for (size_t i = 0; ok && i < STAGE_BITS; i++) {
        if (parts[i]) {
            set->libraries.items[set->libraries.count++] = parts[i];
            parts[i]->users++;
        }
    }
    if (ok)
        set->is_shader_set = true;
    if (PT_TRACKED(ok && pt_table_put(sets, key, set)))
        return set;
    pt_pipeline_release(set);
    return NULL;
}

struct pt_known_pipeline *pt_shader_objects_bind(const struct pt_vk_device *device,
                                                 struct pt_known_pipeline *before,
                                                 VkShaderStageFlags of_point, uint32_t count,
                                                 const VkShaderStageFlagBits *stages,
                                                 const VkShaderEXT *shaders)
{
    struct pt_known_pipeline *parts[STAGE_BITS] = {0};
    bool changes = false;
    for (size_t i = 0; before && before->is_shader_set && i < before->libraries.count; i++)
        parts[__builtin_ctz(before->libraries.items[i]->stages->stage)] =
            before->libraries.items[i];
    for (uint32_t i = 0; i < count; i++) {
        if (!(stages[i] & of_point))
            continue;
        changes = true;
        parts[__builtin_ctz(stages[i])] =
            shaders ? pt_table_get(&device->objects->shader_objects, PT_KEY(shaders[i])) : NULL;
    }
    return changes ? set_of(device, parts) : before;
}

static void note(const struct pt_vk_device *device, VkShaderEXT handle,
                 const VkShaderCreateInfoEXT *info)
{
    const VkShaderModuleCreateInfo code = {.codeSize = info->codeSize, .pCode = info->pCode};
    const bool is_spirv = info->codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT;
    struct pt_module *module = is_spirv ? pt_module_adopt(&code) : NULL;
    const VkPipelineShaderStageCreateInfo stage = {.stage = info->stage,
                                                   .pName = is_spirv ? info->pName : ""};
    struct pt_known_pipeline *part = pt_pipeline_new_fixed("shader objects");
    if (module)
        module->is_object = true;
    if (!PT_TRACKED(part && pt_pipeline_name_stages(part, &stage, 1) &&
                    PT_APPEND(&part->modules, module) &&
                    pt_table_put(&device->objects->shader_objects, PT_KEY(handle), part)))
        pt_pipeline_release(part);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateShadersEXT(VkDevice handle, uint32_t count,
                                                       const VkShaderCreateInfoEXT *infos,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkShaderEXT *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->CreateShadersEXT(handle, count, infos, allocator, out);
    for (uint32_t i = 0; i < count; i++)
        if (out[i])
            note(device, out[i], &infos[i]);
    return result;
}

PT_DESTROY_HOOK(DestroyShaderEXT, VkShaderEXT, shader_objects, pt_pipeline_release)

const struct pt_hook pt_shader_object_hooks[] = {
    PT_HOOK(CreateShadersEXT), PT_HOOK(DestroyShaderEXT), {0}};
#else
const struct pt_hook pt_shader_object_hooks[] = {{0}};
#endif
