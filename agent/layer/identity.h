/* How a GPU is named in a gpu record. The agent lists GPUs, and the layer must know them again. */
#ifndef PT_LAYER_IDENTITY_H
#define PT_LAYER_IDENTITY_H
#include <stdio.h>
#include <vulkan/vulkan_core.h>

struct pt_serial {
    char text[2 * VK_UUID_SIZE + 5];
};

static inline struct pt_serial pt_serial_of(const uint8_t uuid[VK_UUID_SIZE])
{
    struct pt_serial serial;
    char *end = serial.text;
    for (size_t i = 0; i < VK_UUID_SIZE; i++)
        end += sprintf(end, i >= 4 && i <= 10 && i % 2 == 0 ? "-%02x" : "%02x", uuid[i]);
    return serial;
}

/* `driver` is all zeroes for a device that cannot give it. */
static inline void pt_name_driver(const VkPhysicalDeviceProperties *properties,
                                  const VkPhysicalDeviceDriverProperties *driver, char *out,
                                  size_t size)
{
    if (*driver->driverName)
        snprintf(out, size, "%s %s", driver->driverName, driver->driverInfo);
    else
        snprintf(out, size, "version %#x", properties->driverVersion);
}
#endif
