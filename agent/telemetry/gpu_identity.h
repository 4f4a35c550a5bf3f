/* The device as Vulkan describes it, which is how procfs, sysfs and NVML are matched to it. */
#ifndef PT_TELEMETRY_GPU_IDENTITY_H
#define PT_TELEMETRY_GPU_IDENTITY_H
#include <stdbool.h>
#include <stdint.h>

#define PT_VENDOR_NVIDIA 0x10de
#define PT_VENDOR_QUALCOMM 0x5143

struct pt_gpu_identity {
    bool is_cpu;
    uint32_t vendor_id;
    bool has_pci; /* VK_EXT_pci_bus_info */
    uint32_t pci_domain, pci_bus, pci_device, pci_function;
    bool has_render_node, has_primary_node; /* VK_EXT_physical_device_drm */
    int64_t render_major, render_minor, primary_major, primary_minor;
    uint8_t uuid[16]; /* deviceUUID */
};
#endif
