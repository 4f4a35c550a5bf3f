#include "agent/layer/objects/memory.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/setup.h"

#define COPIES (VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT)
#define BY_SHADERS                                                                                 \
    (VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT |               \
     VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT |                                                   \
     VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT |                                           \
     VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT |                                   \
     VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR |                                      \
     VK_BUFFER_USAGE_MICROMAP_STORAGE_BIT_EXT)

struct pt_binding pt_binding_to(const struct pt_vk_device *device, VkDeviceMemory memory,
                                VkDeviceSize offset)
{
    const struct pt_memory *known = pt_table_get(&device->objects->memories, PT_KEY(memory));
    return (struct pt_binding){memory, known ? known->serial : 0, offset};
}

const struct pt_memory *pt_binding_memory(const struct pt_vk_device *device,
                                          const struct pt_binding *binding)
{
    const struct pt_memory *known =
        pt_table_get(&device->objects->memories, PT_KEY(binding->memory));
    return known && known->serial == binding->serial ? known : NULL;
}

bool pt_requirements_fit(const VkMemoryRequirements *now, const VkMemoryRequirements *before)
{
    return now->size && now->size <= before->size && now->alignment <= before->alignment &&
           !(before->memoryTypeBits & ~now->memoryTypeBits);
}

static VKAPI_ATTR VkResult VKAPI_CALL AllocateMemory(VkDevice handle,
                                                     const VkMemoryAllocateInfo *info,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkDeviceMemory *out)
{
    static const VkStructureType sharing[] = {
        VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO, VK_STRUCTURE_TYPE_IMPORT_MEMORY_FD_INFO_KHR,
        VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
        VK_STRUCTURE_TYPE_IMPORT_ANDROID_HARDWARE_BUFFER_INFO_ANDROID};
    static _Atomic uint64_t serials;
    const struct pt_vk_device *device = pt_device_of(handle);
    struct pt_memory memory = {.serial = ++serials};
    for (size_t i = 0; i < PT_COUNT(sharing); i++)
        memory.is_shared |= pt_chain_find(info->pNext, sharing[i]) != NULL;
    const VkResult result = device->vk->AllocateMemory(handle, info, allocator, out);
    if (result == VK_SUCCESS)
        PT_OBJECT_ADD(&device->objects->memories, *out, memory);
    return result;
}

PT_DESTROY_HOOK(FreeMemory, VkDeviceMemory, memories, free)

static const union pt_commands *note_mapping(VkDevice handle, VkDeviceMemory memory)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    struct pt_memory *known = pt_table_get(&device->objects->memories, PT_KEY(memory));
    if (known && !known->is_shared) {
        PT_LOCKED(&device->objects->lifetime);
        known->is_shared = true;
    }
    return device->vk;
}

static VKAPI_ATTR VkResult VKAPI_CALL MapMemory(VkDevice handle, VkDeviceMemory memory,
                                                VkDeviceSize offset, VkDeviceSize size,
                                                VkMemoryMapFlags flags, void **out)
{
    return note_mapping(handle, memory)->MapMemory(handle, memory, offset, size, flags, out);
}

#ifdef VK_KHR_map_memory2
static VKAPI_ATTR VkResult VKAPI_CALL MapMemory2KHR(VkDevice handle, const VkMemoryMapInfoKHR *info,
                                                    void **out)
{
    return note_mapping(handle, info->memory)->MapMemory2KHR(handle, info, out);
}
#endif

static VkMemoryRequirements try_out(const struct pt_vk_device *device,
                                    const VkBufferCreateInfo *info)
{
    VkMemoryRequirements needs = {0};
    VkBuffer trial;
    if (device->vk->CreateBuffer(device->handle, info, NULL, &trial) == VK_SUCCESS) {
        device->vk->GetBufferMemoryRequirements(device->handle, trial, &needs);
        device->vk->DestroyBuffer(device->handle, trial, NULL);
    }
    return needs;
}

static uint64_t usage_of(const VkBufferCreateInfo *info)
{
    return pt_chain_flags(info->pNext, PT_BUFFER_USAGE_2, info->usage);
}

static bool is_writable(const VkBufferCreateInfo *info)
{
    return usage_of(info) & (BY_SHADERS | VK_BUFFER_USAGE_TRANSFER_DST_BIT) &&
           !(info->flags & VK_BUFFER_CREATE_PROTECTED_BIT);
}

/* Gives the create info with transfer usage, where that is of use and can be had. */
static VkBufferCreateInfo allow_copies(const struct pt_vk_device *device,
                                       const VkBufferCreateInfo *given, struct pt_arena *arena)
{
    VkBufferCreateInfo info = *given;
    if (!is_writable(given) || (usage_of(given) & COPIES) == COPIES)
        return info;
    struct pt_flags2 *wide = pt_chain_edit(arena, &info.pNext, PT_BUFFER_USAGE_2, sizeof *wide);
    if (wide)
        wide->flags |= COPIES;
    else
        info.usage |= COPIES;
    if (!pt_setup_is_replay())
        return info;
    const VkMemoryRequirements before = try_out(device, given), now = try_out(device, &info);
    return pt_requirements_fit(&now, &before) ? info : *given;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateBuffer(VkDevice handle, const VkBufferCreateInfo *given,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkBuffer *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    struct pt_arena arena = {0};
    const VkBufferCreateInfo info = allow_copies(device, given, &arena);
    const VkResult result = device->vk->CreateBuffer(handle, &info, allocator, out);
    if (result == VK_SUCCESS && is_writable(given))
        PT_OBJECT_ADD(
            &device->objects->buffers, *out,
            (struct pt_buffer){*out, info.size,
                               .is_sparse = info.flags & VK_BUFFER_CREATE_SPARSE_BINDING_BIT,
                               .can_copy = (usage_of(&info) & COPIES) == COPIES,
                               .by_shaders = usage_of(given) & BY_SHADERS});
    pt_arena_free(&arena);
    return result;
}

PT_DESTROY_HOOK(DestroyBuffer, VkBuffer, buffers, free)

static VKAPI_ATTR void VKAPI_CALL GetDeviceBufferMemoryRequirements(
    VkDevice handle, const VkDeviceBufferMemoryRequirements *given, VkMemoryRequirements2 *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    struct pt_arena arena = {0};
    const VkBufferCreateInfo info = allow_copies(device, given->pCreateInfo, &arena);
    device->vk->GetDeviceBufferMemoryRequirements(
        handle, &(VkDeviceBufferMemoryRequirements){given->sType, given->pNext, &info}, out);
    pt_arena_free(&arena);
}

static void note_binding(const struct pt_vk_device *device, VkBuffer handle, VkDeviceMemory memory,
                         VkDeviceSize offset)
{
    PT_LOCKED(&device->objects->lifetime);
    struct pt_buffer *buffer = pt_table_get(&device->objects->buffers, PT_KEY(handle));
    if (buffer)
        buffer->binding = pt_binding_to(device, memory, offset);
}

static VKAPI_ATTR VkResult VKAPI_CALL BindBufferMemory(VkDevice handle, VkBuffer buffer,
                                                       VkDeviceMemory memory, VkDeviceSize offset)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->BindBufferMemory(handle, buffer, memory, offset);
    if (result == VK_SUCCESS)
        note_binding(device, buffer, memory, offset);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL BindBufferMemory2(VkDevice handle, uint32_t count,
                                                        const VkBindBufferMemoryInfo *infos)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->BindBufferMemory2(handle, count, infos);
    for (uint32_t i = 0; result == VK_SUCCESS && i < count; i++)
        note_binding(device, infos[i].buffer, infos[i].memory, infos[i].memoryOffset);
    return result;
}

const struct pt_hook pt_memory_hooks[] = {
    PT_HOOK(AllocateMemory),
    PT_HOOK(FreeMemory),
    PT_HOOK(MapMemory),
#ifdef VK_KHR_map_memory2
    PT_HOOK(MapMemory2KHR),
#endif
    PT_HOOK(CreateBuffer),
    PT_HOOK(DestroyBuffer),
    PT_HOOK(GetDeviceBufferMemoryRequirements),
    PT_HOOK(BindBufferMemory),
    PT_HOOK(BindBufferMemory2),
    {0},
};
