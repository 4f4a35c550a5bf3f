#include "agent/app/gpus.h"

#include "agent/app/vulkan_child.h"
#include "agent/common/channel.h"
#include "agent/common/setup.h"
#include "agent/layer/core/identity.h"
#include "base/file.h"

#include <glob.h>
#include <string.h>

/* As the child writes it to its pipe. */
struct entry {
    char model[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE], driver[2 * VK_MAX_DRIVER_INFO_SIZE];
    struct pt_serial serial;
    struct pt_gpu_identity identity;
};

static struct entry chosen;

struct list {
    struct entry entries[PT_VULKAN_CHILD_MAX_GPUS];
    size_t count;
};

static struct entry describe(PFN_vkGetPhysicalDeviceProperties2 get, VkPhysicalDevice physical)
{
    /* A driver skips a struct that it does not know. */
    VkPhysicalDevicePCIBusInfoPropertiesEXT pci = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
    VkPhysicalDeviceDrmPropertiesEXT drm = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRM_PROPERTIES_EXT, .pNext = &pci};
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES, .pNext = &drm};
    VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES,
                                       .pNext = &driver};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &id};
    get(physical, &all);
    struct entry entry = {.serial = pt_serial_of(id.deviceUUID),
                          .identity = pt_identity_of(
                              &all.properties, &id,
                              pci.pciDomain || pci.pciBus || pci.pciDevice ? &pci : NULL, &drm)};
    memcpy(entry.model, all.properties.deviceName, sizeof entry.model - 1);
    pt_name_driver(&all.properties, &driver, entry.driver, sizeof entry.driver);
    return entry;
}

static bool write_entries(const struct pt_vulkan_child *vulkan)
{
    for (uint32_t i = 0; i < vulkan->gpu_count; i++) {
        const struct entry entry =
            describe(PT_VULKAN_CHILD_VK(vulkan, GetPhysicalDeviceProperties2), vulkan->gpus[i]);
        if (!pt_write_all(vulkan->output, &entry, sizeof entry))
            return false;
    }
    return true;
}

static bool find_all(struct list *list, struct pt_error *err)
{
    pt_bytes answer = {0};
    const bool ok = pt_vulkan_child_run(&(pt_strings){0}, write_entries, &answer, err);
    list->count = PT_MIN(answer.count, sizeof list->entries) / sizeof *list->entries;
    if (list->count)
        memcpy(list->entries, answer.items, list->count * sizeof *list->entries);
    PT_VEC_FREE(&answer);
    return ok;
}

static struct pt_gpu record_of(struct entry *entry)
{
    return (struct pt_gpu){entry->model, entry->driver, entry->serial.text, entry->identity.is_cpu};
}

bool pt_agent_gpus(struct pt_error *err)
{
    struct list list;
    if (!find_all(&list, err))
        return false;
    for (size_t i = 0; i < list.count; i++)
        pt_channel_send(PT_RECORD(GPU, .gpu = record_of(&list.entries[i])));
    return true;
}

/* One or two digits are a place in the list, and more are part of a name. A whole name wins over
 * a longer one that holds it. */
static bool choose(const struct list *list, const char *wish, struct entry *out,
                   struct pt_error *err)
{
    size_t digits = strspn(wish, "0123456789"), matches[2] = {0}, found[2] = {0};
    bool is_place = !wish[digits] && digits <= 2;
    for (size_t i = 0; i < list->count; i++) {
        const char *model = list->entries[i].model;
        if (is_place ? strtoul(wish, NULL, 10) != i : !strcasestr(model, wish))
            continue;
        bool whole = strcasecmp(model, wish) == 0;
        matches[whole]++;
        found[whole] = i;
    }
    bool whole = matches[true] > 0;
    if (matches[whole] == 1) {
        *out = list->entries[found[whole]];
        return true;
    }
    pt_error_set(err,
                 "--gpu %s matches %s; give one of these numbers, or a part of one name:", wish,
                 matches[whole] ? "several GPUs" : "no GPU");
    for (size_t i = 0; i < list->count; i++)
        pt_error_append(err, "\n  %zu  %s", i, list->entries[i].model);
    return false;
}

bool pt_gpu_chosen(const struct pt_gpu **out, struct pt_error *err)
{
    static struct pt_gpu record;
    static const char *chosen_for; /* a hello's strings are never freed */
    const char *wish = pt_agent_setup()->gpu;
    if (*wish && wish != chosen_for) {
        struct list list;
        if (!find_all(&list, err) || !choose(&list, wish, &chosen, err))
            return false;
        record = record_of(&chosen);
        chosen_for = wish;
    }
    *out = *wish ? &record : NULL;
    return true;
}

const struct pt_gpu_identity *pt_gpu_chosen_identity(void)
{
    return &chosen.identity;
}

bool pt_machine_has_gpu(void)
{
    glob_t nodes = {0};
    bool found = glob("/dev/{dri/renderD*,nvidia[0-9]*}", GLOB_BRACE, NULL, &nodes) == 0;
    globfree(&nodes);
    return found;
}
