#include "agent/layer/frame/host_copies.h"

#include "agent/layer/frame/holder.h"
#include "base/clock.h"

#ifdef VK_EXT_host_image_copy
/* Gives the time. */
static uint64_t begin_copy(void)
{
    pt_holder_enter();
    pt_holder_begin_call();
    return pt_now_ns();
}

static void end_copy(uint64_t start_ns)
{
    const uint64_t duration_ns = pt_now_ns() - start_ns;
    pt_holder_end_call();
    pt_holder_enter();
    struct pt_measured_frame *frame = pt_holder_frame();
    if (frame) {
        frame->host_copies++;
        frame->host_copy_ns += duration_ns;
    }
    pt_holder_unlock();
}

#define COPY_HOOK(name, info_type)                                                                 \
    static VKAPI_ATTR VkResult VKAPI_CALL name(VkDevice handle, const info_type *info)             \
    {                                                                                              \
        const uint64_t start_ns = begin_copy();                                                    \
        const VkResult result = pt_device_of(handle)->vk->name(handle, info);                      \
        end_copy(start_ns);                                                                        \
        return result;                                                                             \
    }

COPY_HOOK(CopyMemoryToImageEXT, VkCopyMemoryToImageInfoEXT)
COPY_HOOK(CopyImageToMemoryEXT, VkCopyImageToMemoryInfoEXT)
COPY_HOOK(CopyImageToImageEXT, VkCopyImageToImageInfoEXT)

const struct pt_hook pt_host_copy_hooks[] = {PT_HOOK(CopyMemoryToImageEXT),
                                             PT_HOOK(CopyImageToMemoryEXT),
                                             PT_HOOK(CopyImageToImageEXT),
                                             {0}};
#else
const struct pt_hook pt_host_copy_hooks[] = {{0}};
#endif
