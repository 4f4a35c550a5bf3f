/* Macros that define the hooks for a behaviour that edits what a device reports. Each covers the
 * command and its "2" form. Use each at most once in a file. */
#ifndef PT_TEST_LAYER_EDITS_H
#define PT_TEST_LAYER_EDITS_H
#include "tests/layer/support.h"

#define DEFINE_EDIT(what, member, edit)                                                            \
    NEXT(GetPhysicalDevice##what);                                                                 \
    NEXT(GetPhysicalDevice##what##2);                                                              \
    static VKAPI_ATTR void VKAPI_CALL get_##member(VkPhysicalDevice physical,                      \
                                                   VkPhysicalDevice##what *out)                    \
    {                                                                                              \
        next_GetPhysicalDevice##what(physical, out);                                               \
        edit(out);                                                                                 \
    }                                                                                              \
    static VKAPI_ATTR void VKAPI_CALL get_##member##2(VkPhysicalDevice physical,                   \
                                                      VkPhysicalDevice##what##2 * out)             \
    {                                                                                              \
        next_GetPhysicalDevice##what##2(physical, out);                                            \
        edit(&out->member);                                                                        \
    }

/* `edit` takes a VkPhysicalDeviceProperties *. */
#define DEFINE_PROPERTIES_EDIT(edit) DEFINE_EDIT(Properties, properties, edit)
#define PROPERTIES_HOOKS                                                                           \
    HOOK(GetPhysicalDeviceProperties, get_properties),                                             \
        HOOK(GetPhysicalDeviceProperties2, get_properties2)

/* `edit` takes a VkPhysicalDeviceFeatures *. */
#define DEFINE_FEATURES_EDIT(edit) DEFINE_EDIT(Features, features, edit)
#define FEATURES_HOOKS                                                                             \
    HOOK(GetPhysicalDeviceFeatures, get_features), HOOK(GetPhysicalDeviceFeatures2, get_features2)

/* Sets timestampValidBits in every queue family. */
#define DEFINE_VALID_BITS_EDIT(bits)                                                               \
    NEXT(GetPhysicalDeviceQueueFamilyProperties);                                                  \
    NEXT(GetPhysicalDeviceQueueFamilyProperties2);                                                 \
    static VKAPI_ATTR void VKAPI_CALL get_families(VkPhysicalDevice physical, uint32_t *count,     \
                                                   VkQueueFamilyProperties *out)                   \
    {                                                                                              \
        next_GetPhysicalDeviceQueueFamilyProperties(physical, count, out);                         \
        for (uint32_t i = 0; out && i < *count; i++)                                               \
            out[i].timestampValidBits = bits;                                                      \
    }                                                                                              \
    static VKAPI_ATTR void VKAPI_CALL get_families2(VkPhysicalDevice physical, uint32_t *count,    \
                                                    VkQueueFamilyProperties2 *out)                 \
    {                                                                                              \
        next_GetPhysicalDeviceQueueFamilyProperties2(physical, count, out);                        \
        for (uint32_t i = 0; out && i < *count; i++)                                               \
            out[i].queueFamilyProperties.timestampValidBits = bits;                                \
    }
#define VALID_BITS_HOOKS                                                                           \
    HOOK(GetPhysicalDeviceQueueFamilyProperties, get_families),                                    \
        HOOK(GetPhysicalDeviceQueueFamilyProperties2, get_families2)
#endif
