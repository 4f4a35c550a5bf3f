/* "hang" and "crash": the first submit that holds a command buffer never returns, or aborts. Only
 * the replayer is hit, so that one environment serves a capture and its replay. */
#include <errno.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/layer/support.h"

static _Noreturn void hang(void)
{
    for (;;)
        pause();
}

static _Noreturn void crash(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    abort();
}

static bool is_replayer(void)
{
    return strcmp(program_invocation_short_name, "gfxrecon-replay") == 0;
}

#define DEFINE_FAULTY_SUBMIT(fault, name, info_type, buffer_count)                                 \
    static PFN_vk##name next_##fault##_##name;                                                     \
    static VKAPI_ATTR VkResult VKAPI_CALL fault##_##name(VkQueue queue, uint32_t count,            \
                                                         const info_type *batches, VkFence fence)  \
    {                                                                                              \
        for (uint32_t i = 0; i < count; i++)                                                       \
            if (batches[i].buffer_count > 0 && is_replayer())                                      \
                fault();                                                                           \
        return next_##fault##_##name(queue, count, batches, fence);                                \
    }
#define FAULT_HOOK(fault, name) HOOK_AS(name, PFN_vk##name, fault##_##name, &next_##fault##_##name)

DEFINE_FAULTY_SUBMIT(hang, QueueSubmit, VkSubmitInfo, commandBufferCount)
DEFINE_FAULTY_SUBMIT(hang, QueueSubmit2, VkSubmitInfo2, commandBufferInfoCount)
DEFINE_FAULTY_SUBMIT(crash, QueueSubmit, VkSubmitInfo, commandBufferCount)
DEFINE_FAULTY_SUBMIT(crash, QueueSubmit2, VkSubmitInfo2, commandBufferInfoCount)

const struct hook hang_hooks[] = {
    FAULT_HOOK(hang, QueueSubmit),
    FAULT_HOOK(hang, QueueSubmit2),
    {0},
};

const struct hook crash_hooks[] = {
    FAULT_HOOK(crash, QueueSubmit),
    FAULT_HOOK(crash, QueueSubmit2),
    {0},
};
