/* How a GPU is named in a gpu record. The agent lists GPUs, and the layer must know them again. */
#ifndef PT_LAYER_IDENTITY_H
#define PT_LAYER_IDENTITY_H
#include "agent/telemetry/gpu_identity.h"

#include <stdio.h>
#include <string.h>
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

/* `pci` is NULL, and `drm` all zeroes, for a device that cannot give it. */
static inline struct pt_gpu_identity
pt_identity_of(const VkPhysicalDeviceProperties *properties, const VkPhysicalDeviceIDProperties *id,
               const VkPhysicalDevicePCIBusInfoPropertiesEXT *pci,
               const VkPhysicalDeviceDrmPropertiesEXT *drm)
{
    struct pt_gpu_identity identity = {
        .is_cpu = properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .vendor_id = properties->vendorID,
        .has_pci = pci != NULL,
        .pci_domain = pci ? pci->pciDomain : 0,
        .pci_bus = pci ? pci->pciBus : 0,
        .pci_device = pci ? pci->pciDevice : 0,
        .pci_function = pci ? pci->pciFunction : 0,
        .has_render_node = drm->hasRender,
        .has_primary_node = drm->hasPrimary,
        .render_major = drm->renderMajor,
        .render_minor = drm->renderMinor,
        .primary_major = drm->primaryMajor,
        .primary_minor = drm->primaryMinor,
    };
    memcpy(identity.uuid, id->deviceUUID, VK_UUID_SIZE);
    return identity;
}
#endif
