/* The entry points for the Khronos loader: ours, the one above a capture, and one that loads
 * RenderDoc's layer. */
#include "agent/layer/above_capture.h"
#include "agent/layer/core/chain.h"
#include "agent/layer/core/extensions.h"
#include "agent/layer/core/renderdoc.h"
#include "agent/layer/entry.h"
#include "agent/layer/frame/capture_layer.h"
#include "wire/protocol.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <vulkan/vk_layer.h>

static struct pt_path path_in(const char *variable)
{
    const char *path = getenv(variable);
    return pt_path_of("%s", path ? path : "");
}

static struct pt_path setup_path(void)
{
    return path_in(PT_SETUP_VARIABLE);
}

static const char *program_name(void)
{
    return program_invocation_short_name;
}

static struct pt_path renderdoc_folder(void)
{
    return path_in(PT_RENDERDOC_VARIABLE);
}

static void *library;
static struct pt_error not_loaded = {"the Vulkan loader skipped it"};
static PFN_vkGetInstanceProcAddr its_look_up;

static void *find_symbol(const char *name)
{
    return library ? dlsym(library, name) : NULL;
}

/* Stands in for a driver that has one extension, which it keeps in place of a next link. */
static VKAPI_ATTR VkResult VKAPI_CALL
offer_one(const VkEnumerateInstanceExtensionPropertiesChain *extension, const char *layer,
          uint32_t *count, VkExtensionProperties *out)
{
    (void)layer;
    return pt_enumerate(extension, 1, sizeof *out, count, out);
}

static bool is_refused(const char *instance_extension)
{
    VkResult (*filter)(const VkEnumerateInstanceExtensionPropertiesChain *, const char *,
                       uint32_t *, VkExtensionProperties *) =
        find_symbol("VK_LAYER_RENDERDOC_CaptureEnumerateInstanceExtensionProperties");
    VkExtensionProperties asked = {.specVersion = 1}, kept[16];
    uint32_t count = PT_COUNT(kept);
    snprintf(asked.extensionName, sizeof asked.extensionName, "%s", instance_extension);
    const VkEnumerateInstanceExtensionPropertiesChain chain = {
        {VK_CHAIN_TYPE_ENUMERATE_INSTANCE_EXTENSION_PROPERTIES, VK_CURRENT_CHAIN_VERSION,
         sizeof chain},
        offer_one,
        (const void *)&asked};
    if (!filter || filter(&chain, NULL, &count, kept) != VK_SUCCESS)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(kept[i].extensionName, instance_extension) == 0)
            return false;
    return true;
}

/* The replayer cannot tell which instance extensions would make RenderDoc fail. They are those for
 * window systems and for the loader, which a replay can do without. */
static VKAPI_ATTR VkResult VKAPI_CALL CreateInstance(const VkInstanceCreateInfo *info,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkInstance *out)
{
    pt_extensions kept = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < info->enabledExtensionCount; i++)
        ok = is_refused(info->ppEnabledExtensionNames[i]) ||
             PT_APPEND(&kept, info->ppEnabledExtensionNames[i]);
    VkInstanceCreateInfo changed = *info;
    changed.enabledExtensionCount = (uint32_t)kept.count;
    changed.ppEnabledExtensionNames = kept.items;
    PFN_vkCreateInstance create = (PFN_vkCreateInstance)its_look_up(NULL, "vkCreateInstance");
    VkResult result = ok ? create(&changed, allocator, out) : VK_ERROR_OUT_OF_HOST_MEMORY;
    PT_VEC_FREE(&kept);
    return result;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL look_up_in_renderdoc(VkInstance instance,
                                                                     const char *name)
{
    return strcmp(name, "vkCreateInstance") == 0 ? (PFN_vkVoidFunction)CreateInstance
                                                 : its_look_up(instance, name);
}

/* RenderDoc listens on a TCP port of every interface, and whoever connects gets its captures. From
 * now on, this thread and those that it starts cannot listen. */
static bool forbid_network(void)
{
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_listen, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                 &(struct sock_fprog){PT_COUNT(steps), steps}) == 0;
}

/* Gives the loader RenderDoc's layer, with only its vkCreateInstance wrapped. */
PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
pt_negotiate_for_renderdoc(VkNegotiateLayerInterface *interface)
{
    if (!forbid_network()) {
        pt_error_errno(&not_loaded, "passtime could not block its network access");
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    library =
        dlopen(pt_path_of("%s/" PT_RENDERDOC_LIBRARY, renderdoc_folder().text).text, RTLD_NOW);
    PFN_vkNegotiateLoaderLayerInterfaceVersion negotiate =
        find_symbol("VK_LAYER_RENDERDOC_CaptureNegotiateLoaderLayerInterfaceVersion");
    if (!negotiate) {
        pt_error_set(&not_loaded, "%s", dlerror());
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    VkResult result = negotiate(interface);
    its_look_up = interface->pfnGetInstanceProcAddr;
    interface->pfnGetInstanceProcAddr = look_up_in_renderdoc;
    return result;
}

static void *renderdoc(struct pt_error *err)
{
    *err = not_loaded;
    pt_error_prefix(err, "RenderDoc's library did not load; check that it is " PT_RENDERDOC_LIBRARY
                         ", built for this machine");
    return library;
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    if (pVersionStruct->loaderLayerInterfaceVersion < 2)
        return VK_ERROR_INITIALIZATION_FAILED;
    static const struct pt_platform platform = {setup_path, program_name, renderdoc,
                                                renderdoc_folder};
    pt_layer_start(&platform); /* before any layer creates an instance */
    pt_capture_layer_prepare();
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = pt_look_up_in_instance;
    pVersionStruct->pfnGetDeviceProcAddr = pt_look_up_in_device;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
pt_negotiate_above_capture(VkNegotiateLayerInterface *interface)
{
    if (interface->loaderLayerInterfaceVersion < 2)
        return VK_ERROR_INITIALIZATION_FAILED;
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = pt_above_capture_in_instance;
    interface->pfnGetDeviceProcAddr = pt_above_capture_in_device;
    interface->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}

/* bool gfxrecon::util::Keyboard::GetKeyState(const std::string &key) */
PT_EXPORT bool
pt_answer_poll(void) __asm__("_ZN8gfxrecon4util8Keyboard11GetKeyStateERKNSt7__cxx1112basic_"
                             "stringIcSt11char_traitsIcESaIcEEE");

bool pt_answer_poll(void)
{
    return pt_capture_layer_hotkey_is_down();
}
