#include "agent/layer/objects/shaders.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    SPIRV_MAGIC = 0x07230203,
    HEADER_WORDS = 5,
    OP_ENTRY_POINT = 15,
};

static const struct stage_kind {
    VkShaderStageFlagBits stage;
    uint32_t models[2]; /* SPIR-V's execution models for it */
    const char *name;
} kinds[] = {
    {VK_SHADER_STAGE_VERTEX_BIT, {0, 0}, "vertex"},
    {VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, {1, 1}, "tess_control"},
    {VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, {2, 2}, "tess_evaluation"},
    {VK_SHADER_STAGE_GEOMETRY_BIT, {3, 3}, "geometry"},
    {VK_SHADER_STAGE_FRAGMENT_BIT, {4, 4}, "fragment"},
    {VK_SHADER_STAGE_COMPUTE_BIT, {5, 5}, "compute"},
    {VK_SHADER_STAGE_TASK_BIT_EXT, {5267, 5364}, "task"},
    {VK_SHADER_STAGE_MESH_BIT_EXT, {5268, 5365}, "mesh"},
    {VK_SHADER_STAGE_RAYGEN_BIT_KHR, {5313, 5313}, "raygen"},
    {VK_SHADER_STAGE_INTERSECTION_BIT_KHR, {5314, 5314}, "intersection"},
    {VK_SHADER_STAGE_ANY_HIT_BIT_KHR, {5315, 5315}, "any_hit"},
    {VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, {5316, 5316}, "closest_hit"},
    {VK_SHADER_STAGE_MISS_BIT_KHR, {5317, 5317}, "miss"},
    {VK_SHADER_STAGE_CALLABLE_BIT_KHR, {5318, 5318}, "callable"},
    {0, {UINT32_MAX, UINT32_MAX}, "other"},
};

pthread_mutex_t pt_names_mutex = PTHREAD_MUTEX_INITIALIZER;
static struct pt_handle_table modules; /* by hash */

static const struct stage_kind *kind_of(VkShaderStageFlagBits stage)
{
    const struct stage_kind *kind = kinds;
    while (kind->stage && kind->stage != stage)
        kind++;
    return kind;
}

const char *pt_shader_stage_name(VkShaderStageFlagBits stage)
{
    return kind_of(stage)->name;
}

/* 48 bits, and never 0. Saved profiles hold these, so it must not change. */
static uint64_t hash(const VkShaderModuleCreateInfo *info)
{
    uint64_t state = info->codeSize;
    for (size_t i = 0; i < info->codeSize / sizeof *info->pCode; i++) {
        state = (state ^ info->pCode[i]) * UINT64_C(0xd6e8feb86659fd93);
        state ^= state >> 32;
    }
    return PT_MAX(state >> 16, 1);
}

bool pt_is_spirv(const pt_bytes *code)
{
    return code->count >= HEADER_WORDS * sizeof(uint32_t) && code->count % sizeof(uint32_t) == 0 &&
           *(const uint32_t *)code->items == SPIRV_MAGIC;
}

struct pt_module *pt_module_adopt(const VkShaderModuleCreateInfo *info)
{
    static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;
    const uint64_t key = hash(info);
    PT_LOCKED(&adding);
    struct pt_module *module = pt_table_get(&modules, key);
    if (module)
        return module;
    module = calloc(1, sizeof *module + info->codeSize);
    if (module) {
        snprintf(module->id, sizeof module->id, "%012" PRIx64, key);
        module->size = info->codeSize;
        memcpy(module->code, info->pCode, info->codeSize);
    }
    return pt_object_put(&modules, key, module) ? module : NULL;
}

const struct pt_module *pt_module_find(const char *id)
{
    const struct pt_module *module = pt_table_get(&modules, strtoull(id, NULL, 16));
    return module && strcasecmp(module->id, id) == 0 ? module : NULL;
}

bool pt_spirv_has_entry(const pt_bytes *code, VkShaderStageFlagBits stage, const char *entry)
{
    const struct stage_kind *kind = kind_of(stage);
    const uint32_t *words = (const uint32_t *)code->items;
    size_t count = code->count / sizeof *words, entry_bytes = strlen(entry) + 1;
    for (size_t at = HEADER_WORDS, length; at < count; at += length) {
        length = words[at] >> 16;
        if (length == 0 || length > count - at)
            return false;
        /* The operands are the execution model, an id, and the name. */
        if ((words[at] & 0xffff) == OP_ENTRY_POINT &&
            length * sizeof *words >= 3 * sizeof *words + entry_bytes &&
            (words[at + 1] == kind->models[0] || words[at + 1] == kind->models[1]) &&
            memcmp(&words[at + 3], entry, entry_bytes) == 0)
            return true;
    }
    return false;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateShaderModule(VkDevice handle,
                                                         const VkShaderModuleCreateInfo *info,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkShaderModule *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->CreateShaderModule(handle, info, allocator, out);
    struct pt_module *module = result == VK_SUCCESS ? pt_module_adopt(info) : NULL;
    if (module)
        (void)PT_TRACKED(pt_table_put(&device->objects->modules, PT_KEY(*out), module));
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroyShaderModule(VkDevice handle, VkShaderModule module,
                                                      const VkAllocationCallbacks *allocator)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    pt_table_take(&device->objects->modules, PT_KEY(module));
    device->vk->DestroyShaderModule(handle, module, allocator);
}

const struct pt_hook pt_shader_hooks[] = {
    PT_HOOK(CreateShaderModule), PT_HOOK(DestroyShaderModule), {0}};
