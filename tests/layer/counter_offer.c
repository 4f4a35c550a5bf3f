/* What the counter extension says of itself: its features, its counters and its lock. */
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "tests/layer/counters.h"
#include "tests/layer/queues.h"

enum {
    COUNTERS_PER_PASS = 2
};

static const struct {
    const char *name, *description;
    VkPerformanceCounterUnitKHR unit;
    VkPerformanceCounterScopeKHR scope;
    VkPerformanceCounterStorageKHR storage;
} catalogue[COUNTER_COUNT] = {
    [COUNTER_DRAWS] = {"Test draws", "Draw commands.", VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR,
                       VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_KHR,
                       VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR},
    [COUNTER_DISPATCHES] = {"Test dispatches", "Dispatch commands.",
                            VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR,
                            VK_PERFORMANCE_COUNTER_SCOPE_RENDER_PASS_KHR,
                            VK_PERFORMANCE_COUNTER_STORAGE_UINT32_KHR},
    [COUNTER_BUSY] = {"Test busy", "80 when there was a draw, and otherwise 20.",
                      VK_PERFORMANCE_COUNTER_UNIT_PERCENTAGE_KHR,
                      VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_KHR,
                      VK_PERFORMANCE_COUNTER_STORAGE_FLOAT64_KHR},
    [COUNTER_BUFFER_DRAWS] = {"Test buffer draws", "Draw commands in a whole command buffer.",
                              VK_PERFORMANCE_COUNTER_UNIT_GENERIC_KHR,
                              VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_BUFFER_KHR,
                              VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR},
};

static atomic_int lock_holds;

NEXT(EnumerateDeviceExtensionProperties);
NEXT(GetPhysicalDeviceFeatures2);
NEXT(GetPhysicalDeviceProperties2);
NEXT(CreateDevice);

uint32_t counters_passes(uint32_t counter_count)
{
    return (counter_count + COUNTERS_PER_PASS - 1) / COUNTERS_PER_PASS;
}

VkPerformanceCounterScopeKHR counters_scope(enum counter counter)
{
    return catalogue[counter].scope;
}

void counters_evaluate(enum counter counter, struct counter_tally tally,
                       VkPerformanceCounterResultKHR *result)
{
    if (counter == COUNTER_DISPATCHES)
        result->uint32 = tally.dispatches;
    else if (counter == COUNTER_BUSY)
        result->float64 = tally.draws > 0 ? 80 : 20;
    else
        result->uint64 = tally.draws;
}

bool counters_lock_held(void)
{
    return lock_holds > 0;
}

static VKAPI_ATTR VkResult VKAPI_CALL list_extensions(VkPhysicalDevice physical, const char *layer,
                                                      uint32_t *count, VkExtensionProperties *out)
{
    if (layer && layer[0] != '\0')
        return next_EnumerateDeviceExtensionProperties(physical, layer, count, out);
    uint32_t room = out ? *count : UINT32_MAX;
    VkResult result = next_EnumerateDeviceExtensionProperties(physical, NULL, count, out);
    if (result != VK_SUCCESS)
        return result;
    if (*count == room)
        return VK_INCOMPLETE;
    if (out)
        out[*count] = (VkExtensionProperties){VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME,
                                              VK_KHR_PERFORMANCE_QUERY_SPEC_VERSION};
    ++*count;
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL get_features(VkPhysicalDevice physical,
                                               VkPhysicalDeviceFeatures2 *features)
{
    next_GetPhysicalDeviceFeatures2(physical, features);
    VkPhysicalDevicePerformanceQueryFeaturesKHR *ours =
        support_find(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR);
    if (ours) {
        ours->performanceCounterQueryPools = VK_TRUE;
        ours->performanceCounterMultipleQueryPools = VK_FALSE;
    }
}

static VKAPI_ATTR void VKAPI_CALL get_properties(VkPhysicalDevice physical,
                                                 VkPhysicalDeviceProperties2 *properties)
{
    next_GetPhysicalDeviceProperties2(physical, properties);
    VkPhysicalDevicePerformanceQueryPropertiesKHR *ours = support_find(
        properties, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_PROPERTIES_KHR);
    if (ours)
        ours->allowCommandBufferQueryCopies = VK_FALSE;
}

/* The loader keeps the extension's name from the driver, but Mesa would refuse the feature. Its
 * struct is unlinked for the length of the call, since a chain of unknown structs has no copy. */
static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *device)
{
    VkPhysicalDevicePerformanceQueryFeaturesKHR *ours =
        support_find(info, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR);
    if (!ours)
        return next_CreateDevice(physical, info, allocator, device);
    if (ours->performanceCounterMultipleQueryPools)
        return VK_ERROR_FEATURE_NOT_PRESENT;

    VkDeviceCreateInfo real = *info;
    void *link = &real.pNext;
    for (const VkBaseInStructure *item = real.pNext; item != (void *)ours; item = item->pNext)
        link = (void *)&item->pNext;
    memcpy(link, &ours->pNext, sizeof ours->pNext);
    VkResult result = next_CreateDevice(physical, &real, allocator, device);
    memcpy(link, &ours, sizeof ours);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL list_counters(VkPhysicalDevice physical, uint32_t family,
                                                    uint32_t *count,
                                                    VkPerformanceCounterKHR *counters,
                                                    VkPerformanceCounterDescriptionKHR *texts)
{
    (void)physical;
    uint32_t total = family == FAMILY_TRANSFER ? 0 : COUNTER_COUNT; /* it cannot begin a query */
    VkResult result = support_enumerate(total, count, counters ? (void *)counters : texts);
    for (uint32_t i = 0; counters && i < *count; i++) {
        counters[i].unit = catalogue[i].unit;
        counters[i].scope = catalogue[i].scope;
        counters[i].storage = catalogue[i].storage;
        memset(counters[i].uuid, (int)i + 1, sizeof counters[i].uuid);
    }
    for (uint32_t i = 0; texts && i < *count; i++) {
        texts[i].flags = 0;
        snprintf(texts[i].name, sizeof texts[i].name, "%s", catalogue[i].name);
        snprintf(texts[i].category, sizeof texts[i].category, "Test");
        snprintf(texts[i].description, sizeof texts[i].description, "%s", catalogue[i].description);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL get_passes(VkPhysicalDevice physical,
                                             const VkQueryPoolPerformanceCreateInfoKHR *info,
                                             uint32_t *passes)
{
    (void)physical;
    *passes = counters_passes(info->counterIndexCount);
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire_lock(VkDevice device,
                                                   const VkAcquireProfilingLockInfoKHR *info)
{
    (void)device;
    (void)info;
    lock_holds++;
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL release_lock(VkDevice device)
{
    (void)device;
    if (lock_holds-- <= 0) {
        lock_holds++;
        support_report("the profiling lock was released, but not held");
    }
}

const struct hook counter_offer_hooks[] = {
    HOOK(EnumerateDeviceExtensionProperties, list_extensions),
    HOOK(GetPhysicalDeviceFeatures2, get_features),
    HOOK(GetPhysicalDeviceProperties2, get_properties),
    HOOK(CreateDevice, create_device),
    SUPPLY_KHR(EnumeratePhysicalDeviceQueueFamilyPerformanceQueryCounters, list_counters),
    SUPPLY_KHR(GetPhysicalDeviceQueueFamilyPerformanceQueryPasses, get_passes),
    SUPPLY_KHR(AcquireProfilingLock, acquire_lock),
    SUPPLY_KHR(ReleaseProfilingLock, release_lock),
    {0},
};
