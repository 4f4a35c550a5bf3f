#include "agent/telemetry/system/nodes.h"

#include "agent/telemetry/kernel_file.h"
#include "base/file.h"

#include <fcntl.h>
#include <glob.h>
#include <string.h>

/* Reads hexadecimal or decimal numbers, with one of the separators after each. */
static bool parse_numbers(const char *text, int base, const char *separators, uint32_t *out)
{
    for (;; separators++) {
        char *end;
        *out++ = (uint32_t)strtoul(text, &end, base);
        if (end == text || *end != *separators)
            return false;
        if (!*end || *end == '\n')
            return true;
        text = end + 1;
    }
}

static bool read_node(const char *folder, int64_t *major, int64_t *minor)
{
    char text[32];
    uint32_t numbers[2];
    if (!pt_kernel_read(AT_FDCWD, text, sizeof text, "%s/dev", folder) ||
        !parse_numbers(text, 10, ":\n", numbers))
        return false;
    *major = numbers[0];
    *minor = numbers[1];
    return true;
}

static struct pt_gpu_identity identify(const char *node)
{
    struct pt_gpu_identity gpu = {0};
    char text[256];
    uint32_t pci[4];
    glob_t cards;
    gpu.has_render_node = read_node(node, &gpu.render_major, &gpu.render_minor);
    gpu.has_primary_node =
        glob(pt_path_of("%s/device/drm/card*", node).text, 0, NULL, &cards) == 0 &&
        read_node(*cards.gl_pathv, &gpu.primary_major, &gpu.primary_minor);
    globfree(&cards);
    if (pt_kernel_read_link(AT_FDCWD, text, sizeof text, "%s/device", node) &&
        parse_numbers(pt_path_base(text), 16, "::.", pci)) {
        gpu.has_pci = true;
        gpu.pci_domain = pci[0];
        gpu.pci_bus = pci[1];
        gpu.pci_device = pci[2];
        gpu.pci_function = pci[3];
    }
    if (pt_kernel_read(AT_FDCWD, text, sizeof text, "%s/device/vendor", node))
        gpu.vendor_id = (uint32_t)strtoul(text, NULL, 16);
    else if (pt_kernel_read_link(AT_FDCWD, text, sizeof text, "%s/device/driver", node) &&
             (strncmp(pt_path_base(text), "msm", 3) == 0 ||
              strcmp(pt_path_base(text), "adreno") == 0))
        gpu.vendor_id = PT_VENDOR_QUALCOMM;
    return gpu;
}

bool pt_find_gpus(const char *root, pt_gpu_identities *gpus)
{
    glob_t nodes;
    int result = glob(pt_path_of("%s/sys/class/drm/renderD*", root).text, 0, NULL, &nodes);
    bool ok = result != GLOB_NOSPACE;
    for (size_t i = 0; ok && result == 0 && i < nodes.gl_pathc; i++)
        ok = PT_APPEND(gpus, identify(nodes.gl_pathv[i]));
    globfree(&nodes);
    return ok;
}
