/* "slow-clock": timestampPeriod is ten times too long, so every time that is measured is too. */
#include "tests/layer/edits.h"

static void stretch(VkPhysicalDeviceProperties *properties)
{
    properties->limits.timestampPeriod *= 10;
}

DEFINE_PROPERTIES_EDIT(stretch)

const struct hook slow_clock_hooks[] = {PROPERTIES_HOOKS, {0}};
