/* "no-timestamps": no queue family can write a timestamp. */
#include "tests/layer/edits.h"

static void hide(VkPhysicalDeviceProperties *properties)
{
    properties->limits.timestampComputeAndGraphics = VK_FALSE;
}

DEFINE_PROPERTIES_EDIT(hide)
DEFINE_VALID_BITS_EDIT(0)

const struct hook no_timestamps_hooks[] = {PROPERTIES_HOOKS, VALID_BITS_HOOKS, {0}};
