/* "discrete-gpu": the device claims not to be the CPU. passtime then has no evidence of other
 * programs, and drops no sample however busy the machine is. */
#include "tests/layer/edits.h"

static void disguise(VkPhysicalDeviceProperties *properties)
{
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

DEFINE_PROPERTIES_EDIT(disguise)

const struct hook discrete_gpu_hooks[] = {PROPERTIES_HOOKS, {0}};
