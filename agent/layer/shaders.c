#include "agent/layer/shaders.h"

#include "agent/layer/objects.h"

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
    {0, {UINT32_MAX, UINT32_MAX}, "other"},
};

static struct pt_map modules; /* by hash */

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

static bool is_spirv(const pt_bytes *code)
{
    return code->count >= HEADER_WORDS * sizeof(uint32_t) && code->count % sizeof(uint32_t) == 0 &&
           *(const uint32_t *)code->items == SPIRV_MAGIC;
}

static struct pt_module *add(uint64_t key, const VkShaderModuleCreateInfo *info)
{
    const struct pt_job *job = pt_layer_job();
    struct pt_module *module = pt_object_add(&modules, key, sizeof *module);
    if (!module)
        return NULL;
    snprintf(module->id, sizeof module->id, "%012" PRIx64, key);
    module->bytes = info->codeSize;
    PT_EACH (replacement, &job->replacements)
        if (strcasecmp(replacement->id, module->id) == 0)
            module->replacement = replacement;
    PT_EACH (id, &job->shaders)
        if (strcmp(*id, module->id) == 0)
            pt_layer_send(
                PT_RECORD(CODE, .code = {module->id, {(uint8_t *)info->pCode, info->codeSize, 0}}));
    return module;
}

struct pt_module *pt_module_adopt(VkShaderModuleCreateInfo *info)
{
    uint64_t key = hash(info);
    struct pt_module *module = pt_map_get(&modules, key);
    if (!module)
        module = add(key, info);
    if (!module || !module->replacement)
        return module;
    if (!is_spirv(&module->replacement->code)) {
        struct pt_error why;
        pt_error_set(&why,
                     "the replacement for shader %s is not SPIR-V; compile it first, as with "
                     "`glslangValidator -V`",
                     module->id);
        pt_layer_fail(why.message);
        return NULL;
    }
    info->pCode = (const uint32_t *)module->replacement->code.items;
    info->codeSize = module->replacement->code.count;
    return module;
}

static bool has_entry(const pt_bytes *code, const struct stage_kind *kind, const char *entry)
{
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

bool pt_module_suits(const struct pt_module *module, VkShaderStageFlagBits stage, const char *entry)
{
    if (!module->replacement || has_entry(&module->replacement->code, kind_of(stage), entry))
        return true;
    struct pt_error why;
    pt_error_set(&why,
                 "the replacement for shader %s has no %s entry point named '%s'; compile it for "
                 "that stage, with that name",
                 module->id, pt_shader_stage_name(stage), entry);
    return pt_layer_fail(why.message);
}

void pt_modules_check_replaced(void)
{
    PT_EACH (replacement, &pt_layer_job()->replacements) {
        const struct pt_module *module = pt_map_get(&modules, strtoull(replacement->id, NULL, 16));
        if (module && module->used && module->replacement == replacement)
            continue;
        struct pt_error why;
        pt_error_set(&why,
                     "the frame uses no shader with the id %s; `passtime shaders` lists the ids",
                     replacement->id);
        pt_layer_fail(why.message);
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateShaderModule(VkDevice handle,
                                                         const VkShaderModuleCreateInfo *info,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkShaderModule *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkShaderModuleCreateInfo chosen = *info;
    struct pt_module *module = pt_module_adopt(&chosen);
    VkResult result = device->vk.CreateShaderModule(handle, &chosen, allocator, out);
    if (result == VK_SUCCESS && module)
        (void)PT_ALLOCATED(pt_map_put(&device->modules, PT_KEY(*out), module));
    return result;
}

const struct pt_hook pt_shader_hooks[] = {PT_HOOK(CreateShaderModule), {0}};
