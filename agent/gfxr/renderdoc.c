#include "agent/gfxr/renderdoc.h"

#include "agent/app/vulkan_child.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/common/setup.h"
#include "agent/gfxr/replayer.h"
#include "agent/gfxr/transfer.h"
#include "agent/layer/core/renderdoc.h"
#include "base/process.h"
#include "base/targets.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LAYER "VK_LAYER_PASSTIME_renderdoc"

/* RenderDoc's own manifest may not be registered, and makes it an implicit layer. As an explicit
 * one it always lies below ours, and takes our swapchain for plain images. */
static const char manifest[] =
    "{\"file_format_version\": \"1.1.2\", \"layer\": {\n"
    "  \"name\": \"" LAYER "\", \"type\": \"GLOBAL\", \"description\": \"RenderDoc\",\n"
    "  \"library_path\": \"./" PT_LAYER_FILE "\",\n"
    "  \"api_version\": \"1.4.0\", \"implementation_version\": \"1\",\n"
    "  \"functions\": {\"vkNegotiateLoaderLayerInterfaceVersion\":\n"
    "    \"" PT_RENDERDOC_ENTRY "\"}}}\n";

static bool first_match(const char *pattern, struct pt_path *out)
{
    glob_t found = {0};
    bool ok =
        glob(pattern, GLOB_BRACE, NULL, &found) == 0 && realpath(found.gl_pathv[0], out->text);
    globfree(&found);
    return ok;
}

static bool find_library(struct pt_path *out, struct pt_error *err)
{
    const char *given = pt_agent_setup()->renderdoc;
    struct stat status;
    if (*given)
        return (realpath(given, out->text) && stat(given, &status) == 0 &&
                S_ISREG(status.st_mode)) ||
               PT_FAIL(err,
                       "RenderDoc's library is not at %s; install RenderDoc, and give the path "
                       "of " PT_RENDERDOC_LIBRARY " as `renderdoc` in the configuration",
                       given);
    return first_match("/{usr/local,usr,opt/renderdoc*}/{lib,lib64,lib/*-linux-gnu}{,/"
                       "renderdoc}/" PT_RENDERDOC_LIBRARY,
                       out) ||
           PT_FAIL(err,
                   "RenderDoc is not installed on the device; install it (on Debian: apt install "
                   "librenderdoc), or give the path of " PT_RENDERDOC_LIBRARY
                   " as `renderdoc` in the configuration");
}

static bool prepend(pt_strings *env, const char *name, const char *entry)
{
    const char *rest = getenv(name);
    return pt_strings_add(env, "%s=%s%s%s", name, entry, rest ? ":" : "", rest ? rest : "");
}

/* Makes a folder with RenderDoc's layer in it, and adds to `env` what loads that. */
static bool offer_layer(struct pt_path *folder, pt_strings *env, struct pt_error *err)
{
    struct pt_path library, ours;
    const char *work = pt_work_folder(err);
    if (!work || !find_library(&library, err) || !pt_locate_own(PT_LAYER_FILE, &ours, err))
        return false;
    *folder = pt_path_of("%s/renderdoc", work);
    if (!pt_folder_make(folder->text, err) ||
        !pt_file_write(pt_path_of("%s/layer.json", folder->text).text, manifest,
                       sizeof manifest - 1, err))
        return false;
    if (symlink(library.text, pt_path_of("%s/" PT_RENDERDOC_LIBRARY, folder->text).text) != 0 ||
        symlink(ours.text, pt_path_of("%s/" PT_LAYER_FILE, folder->text).text) != 0)
        return PT_FAIL_ERRNO(err, "cannot make a link in %s", folder->text);
    return (prepend(env, "VK_LAYER_PATH", folder->text) &&
            prepend(env, "VK_INSTANCE_LAYERS", LAYER) &&
            pt_strings_add(env, PT_RENDERDOC_VARIABLE "=%s", folder->text) &&
            pt_strings_add(env, "RENDERDOC_TEMP=%s", folder->text) &&
            pt_strings_add(env, "ENABLE_VULKAN_RENDERDOC_CAPTURE=0")) ||
           PT_FAIL_MEMORY(err);
}

static bool export(const struct pt_target *target, const pt_strings *env, struct pt_error *err)
{
    struct pt_replayer replayer;
    pt_channel_progress("replaying", 0, 0);
    bool ok = pt_replayer_run_for_renderdoc(&replayer, target, env, err) &&
              pt_replay_judge_renderdoc(
                  &replayer.run,
                  "Profile the app again with `passtime frame --for-renderdoc`, which hides", err);
    pt_replayer_stop(&replayer);
    return ok;
}

bool pt_agent_renderdoc(const struct pt_target *target, struct pt_error *err)
{
    struct pt_path folder = {""};
    pt_strings env = {0};
    bool ok = offer_layer(&folder, &env, err) && export(target, &env, err) &&
              pt_transfer_send_file(pt_path_of("%s/frame_capture.rdc", folder.text).text, err);
    pt_folder_remove(folder.text);
    pt_strings_free(&env);
    return ok;
}

/* Each name with its NUL, for all GPUs. */
static bool write_extensions(const struct pt_vulkan_child *vulkan)
{
    PFN_vkEnumerateDeviceExtensionProperties list =
        PT_VULKAN_CHILD_VK(vulkan, EnumerateDeviceExtensionProperties);
    bool ok = true;
    for (uint32_t gpu = 0; ok && gpu < vulkan->gpu_count; gpu++) {
        uint32_t count = 0;
        list(vulkan->gpus[gpu], NULL, &count, NULL);
        VkExtensionProperties *all = calloc(count + 1, sizeof *all);
        ok = all && list(vulkan->gpus[gpu], NULL, &count, all) >= 0;
        for (uint32_t i = 0; ok && i < count; i++)
            ok = pt_write_all(vulkan->output, all[i].extensionName,
                              strlen(all[i].extensionName) + 1);
        free(all);
    }
    return ok;
}

static const char *next_name(const pt_bytes *names, const char *name)
{
    name = name ? name + strlen(name) + 1 : (const char *)names->items;
    return name < (const char *)names->items + names->count ? name : NULL;
}

bool pt_renderdoc_hidden(pt_strings *extensions, struct pt_error *err)
{
    struct pt_path folder = {""};
    pt_strings env = {0};
    pt_bytes offered = {0}, supported = {0};
    bool ok = offer_layer(&folder, &env, err) &&
              pt_vulkan_child_run(&(pt_strings){0}, write_extensions, &offered, err) &&
              pt_vulkan_child_run(&env, write_extensions, &supported, err);
    for (const char *name = NULL; ok && (name = next_name(&offered, name));) {
        const char *match = NULL;
        while ((match = next_name(&supported, match)) && strcmp(match, name) != 0)
            continue;
        ok = match || pt_strings_add(extensions, "%s", name) || PT_FAIL_MEMORY(err);
    }
    pt_folder_remove(folder.text);
    pt_strings_free(&env);
    PT_VEC_FREE(&offered);
    PT_VEC_FREE(&supported);
    return ok;
}
