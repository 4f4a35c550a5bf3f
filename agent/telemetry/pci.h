/* A PCI address as sysfs, fdinfo and NVML spell it. */
#ifndef PT_TELEMETRY_PCI_H
#define PT_TELEMETRY_PCI_H
#include "agent/telemetry/gpu_identity.h"

#include <stdio.h>

struct pt_pci_address {
    char text[40];
};

static inline struct pt_pci_address pt_pci_address_of(const struct pt_gpu_identity *gpu)
{
    struct pt_pci_address address;
    snprintf(address.text, sizeof address.text, "%04x:%02x:%02x.%x", gpu->pci_domain, gpu->pci_bus,
             gpu->pci_device, gpu->pci_function);
    return address;
}
#endif
