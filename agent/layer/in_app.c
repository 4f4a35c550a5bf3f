/* Hooks for the user's app, which tell the agent how far it has come. */
#include "agent/layer/in_app.h"

#include "agent/layer/device.h"

#include <unistd.h>

static uint32_t frames, submits;

static void send_pulse(struct pt_pulse pulse)
{
    pt_layer_send(PT_RECORD(PULSE, .pulse = pulse));
    pt_layer_flush();
}

void pt_in_app_present(void)
{
    PT_LOCKED;
    if (pt_layer_job()->mode != PT_MODE_CAPTURE || !pt_layer_reports())
        return;
    bool took_trigger = pt_trigger_serve();
    /* While the app is followed, the agent needs to hear only of the frames round a trigger. */
    static uint32_t quiet_from;
    frames++;
    quiet_from = took_trigger || frames == 1 ? frames + 8 : quiet_from;
    if (!pt_layer_job()->live || frames < quiet_from)
        send_pulse((struct pt_pulse){
            .frames = frames, .pid = (uint32_t)getpid(), .took_trigger = took_trigger});
    /* The agent now ends the app. Until then, nothing after this frame may run. */
    while (frames == pt_layer_job()->frame)
        pause();
}

static void count_submit(void)
{
    if (!frames || pt_layer_job()->all_submits)
        send_pulse((struct pt_pulse){.submits = ++submits});
}

/* A headless acquire submits to one of the app's queues, so the app's submits take the same lock.
 */

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit(VkQueue queue, uint32_t count,
                                                  const VkSubmitInfo *infos, VkFence fence)
{
    PT_LOCKED;
    count_submit();
    return pt_device_of(queue)->vk.QueueSubmit(queue, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit2(VkQueue queue, uint32_t count,
                                                   const VkSubmitInfo2 *infos, VkFence fence)
{
    PT_LOCKED;
    count_submit();
    return pt_device_of(queue)->vk.QueueSubmit2(queue, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL MapMemory(VkDevice device, VkDeviceMemory memory,
                                                VkDeviceSize offset, VkDeviceSize size,
                                                VkMemoryMapFlags flags, void **out)
{
    static bool told;
    PT_LOCKED;
    if (!told)
        send_pulse((struct pt_pulse){.maps_memory = true});
    told = true;
    return pt_device_of(device)->vk.MapMemory(device, memory, offset, size, flags, out);
}

const struct pt_hook pt_capture_hooks[] = {
    PT_HOOK(QueueSubmit), PT_HOOK(QueueSubmit2), PT_HOOK(MapMemory), {0}};
