#include "agent/app/gpus.h"

#include "agent/common/channel.h"
#include "agent/common/setup.h"
#include "agent/layer/core/identity.h"
#include "base/clock.h"
#include "base/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_GPUS = 64,
    NO_LOADER = 3, /* the child's exit code */
};

/* As the child writes it to its pipe. */
struct entry {
    char model[VK_MAX_PHYSICAL_DEVICE_NAME_SIZE], driver[2 * VK_MAX_DRIVER_INFO_SIZE];
    struct pt_serial serial;
    struct pt_gpu_identity identity;
};

static struct entry chosen;

struct list {
    struct entry entries[MOST_GPUS];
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

/* Runs in a child, since a driver may crash, hang, start threads or print. */
static _Noreturn void write_entries(int output)
{
    int nothing = open("/dev/null", O_RDWR);
    for (int stream = 0; stream < 3; stream++)
        dup2(nothing, stream);
    signal(SIGTERM, SIG_DFL);
    void *loader = dlopen("libvulkan.so.1", RTLD_NOW);
    if (!loader)
        _exit(NO_LOADER);
#define VK(name) ((PFN_vk##name)dlsym(loader, "vk" #name))
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pApplicationInfo = &application};
    VkInstance instance;
    VkPhysicalDevice all[MOST_GPUS];
    uint32_t count = MOST_GPUS;
    bool ok = VK(CreateInstance)(&info, NULL, &instance) == VK_SUCCESS &&
              VK(EnumeratePhysicalDevices)(instance, &count, all) >= 0;
    for (uint32_t i = 0; ok && i < count; i++) {
        struct entry entry = describe(VK(GetPhysicalDeviceProperties2), all[i]);
        ok = pt_write_all(output, &entry, sizeof entry);
    }
    _exit(EXIT_SUCCESS);
}

static bool read_entries(int input, struct list *list, struct pt_error *err)
{
    const uint64_t deadline_ns = pt_now_ns() + PT_DEFAULT_WATCHDOG_S * PT_SECOND;
    for (size_t length = 0; pt_now_ns() < deadline_ns;) {
        struct pollfd source = {input, POLLIN, 0};
        if (!pt_channel_wait(&source, 1, 1000, err))
            return false;
        if (!source.revents)
            continue;
        ssize_t got = read(input, (char *)list->entries + length, sizeof list->entries - length);
        if (got <= 0)
            return true;
        length += (size_t)got;
        list->count = length / sizeof *list->entries;
    }
    return PT_FAIL(err, "a Vulkan driver hung while it listed its GPUs; try `vulkaninfo`");
}

static bool find_all(struct list *list, struct pt_error *err)
{
    int ends[2], status = 0;
    list->count = 0;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return PT_FAIL_ERRNO(err, "cannot make a pipe");
    pid_t child = fork();
    if (child == 0)
        write_entries(ends[1]);
    close(ends[1]);
    bool ok = (child > 0 || PT_FAIL_ERRNO(err, "cannot fork")) && read_entries(ends[0], list, err);
    close(ends[0]);
    if (!ok) {
        if (child > 0)
            kill(child, SIGKILL); /* not waited for, as it may be stuck in the kernel */
        return false;
    }
    waitpid(child, &status, 0);
    if (WIFEXITED(status) && WEXITSTATUS(status) == NO_LOADER)
        return PT_FAIL(err, "the Vulkan loader, libvulkan.so.1, is missing; install it (on Debian: "
                            "apt install libvulkan1)");
    if (status != 0) {
        pt_error_set(err, "a Vulkan driver ");
        pt_process_describe_end(status, err);
        pt_error_append(err, " while it listed its GPUs; try `vulkaninfo`");
        return false;
    }
    return list->count > 0 ||
           PT_FAIL(err, "no Vulkan driver works; install your GPU's (on Debian: apt install "
                        "mesa-vulkan-drivers), and check it with `vulkaninfo --summary`");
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
    pt_error_set(err, "--gpu %s fits %s; give one of these numbers, or a part of one name:", wish,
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
