/* Hides extensions from the app that is being captured. */
#include "agent/layer/device.h"

#include <string.h>

static bool is_hidden(const struct pt_instance *instance, const char *name)
{
    PT_EACH (hidden, &pt_layer_job()->hidden)
        if (strcmp(*hidden, name) == 0)
            return true;
    /* GFXReconstruct 0.9.18 ignores the stride of vkCmdDrawMultiEXT, and so records garbage for
     * Zink's. Without the extension, Zink makes the same draws one by one. */
    return instance->is_zink && strcmp(name, VK_EXT_MULTI_DRAW_EXTENSION_NAME) == 0;
}

static VKAPI_ATTR VkResult VKAPI_CALL EnumerateDeviceExtensionProperties(VkPhysicalDevice physical,
                                                                         const char *layer,
                                                                         uint32_t *count,
                                                                         VkExtensionProperties *out)
{
    const struct pt_instance *instance = pt_instance_of(physical);
    PFN_vkEnumerateDeviceExtensionProperties list = instance->vk.EnumerateDeviceExtensionProperties;
    if (layer)
        return list(physical, layer, count, out);
    uint32_t offered = 0, kept = 0;
    VkResult result = list(physical, NULL, &offered, NULL);
    VkExtensionProperties *all = calloc(offered + 1, sizeof *all);
    if (result == VK_SUCCESS)
        result = all ? list(physical, NULL, &offered, all) : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; result == VK_SUCCESS && i < offered; i++)
        if (!is_hidden(instance, all[i].extensionName))
            all[kept++] = all[i];
    if (result == VK_SUCCESS)
        result = pt_enumerate(all, kept, sizeof *all, count, out);
    free(all);
    return result;
}

const struct pt_hook pt_hiding_hooks[] = {PT_HOOK(EnumerateDeviceExtensionProperties), {0}};
