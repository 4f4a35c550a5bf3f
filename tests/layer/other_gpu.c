/* "other-gpu": the device has other ids and another name, as if a capture had moved to another
 * machine. passtime then places its stamps as on a real GPU. */
#include <stdio.h>

#include "tests/layer/edits.h"

static void disguise(VkPhysicalDeviceProperties *properties)
{
    properties->vendorID = 0x7E57;
    properties->deviceID ^= 0x7E57;
    snprintf(properties->deviceName, sizeof properties->deviceName, "Other test GPU");
}

DEFINE_PROPERTIES_EDIT(disguise)

const struct hook other_gpu_hooks[] = {PROPERTIES_HOOKS, {0}};
