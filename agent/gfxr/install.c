#include "agent/gfxr/install.h"

#include "agent/common/folders.h"
#include "agent/common/setup.h"
#include "agent/gfxr/needs.h"
#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#define MANIFEST "VkLayer_gfxreconstruct.json"
#define LIBRARY "libVkLayer_gfxreconstruct.so"
#define REPLAYER "gfxrecon-replay"
#define HOW_TO_INSTALL                                                                             \
    "install the Vulkan SDK or GFXReconstruct (on Debian 12: apt install gfxreconstruct)"

/* The folder may be the program's own, a prefix such as VULKAN_SDK, or the SDK as it unpacks. */
static bool find_in(const char *folder, struct pt_path *out)
{
    struct utsname system;
    if (!folder || !*folder || uname(&system) != 0)
        return false;
    const struct pt_path places[] = {
        pt_path_of("%s/" REPLAYER, folder),
        pt_path_of("%s/bin/" REPLAYER, folder),
        pt_path_of("%s/%s/bin/" REPLAYER, folder, system.machine),
    };
    for (size_t i = 0; i < PT_COUNT(places); i++)
        if (access(places[i].text, X_OK) == 0 && realpath(places[i].text, out->text))
            return true;
    return false;
}

/* Each SDK unpacks into a folder that is named after its version. */
static bool find_in_usual_folders(struct pt_path *out)
{
    glob_t sdks = {0};
    const char *newest = NULL;
    glob("{~,/opt}/{VulkanSDK,vulkansdk,vulkan-sdk,vulkan}/[0-9]*", GLOB_BRACE | GLOB_TILDE, NULL,
         &sdks);
    for (size_t i = 0; i < sdks.gl_pathc; i++) {
        const char *version = pt_path_base(sdks.gl_pathv[i]);
        struct pt_path found;
        if ((!newest || strverscmp(version, newest) > 0) && find_in(sdks.gl_pathv[i], &found)) {
            newest = version;
            *out = found;
        }
    }
    const bool any = newest != NULL;
    globfree(&sdks);
    return any;
}

bool pt_find_replayer(struct pt_path *out, struct pt_error *err)
{
    const char *configured = pt_agent_setup()->gfxreconstruct;
    if (find_in(configured, out) || find_in(getenv("VULKAN_SDK"), out) ||
        pt_find_program(REPLAYER, out) || find_in_usual_folders(out))
        return true;
    pt_error_set(err, REPLAYER " is not on PATH, ");
    if (configured && *configured)
        pt_error_append(err, "in the configured folder %s, ", configured);
    pt_error_append(err, "in VULKAN_SDK or in ~/VulkanSDK; " HOW_TO_INSTALL);
    return false;
}

/* An SDK's manifest names its library without a path. Outside the SDK's own shell the loader would
 * skip the layer, or take the system's. So a copy of the manifest names a link to it. */
static bool pin_library(const char *library, struct pt_path *manifest, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    pt_bytes text = {0}, copy = {0};
    bool ok = work && pt_file_read(manifest->text, 1 << 20, &text, err);
    const uint8_t *name = ok ? (uint8_t *)strstr((char *)text.items, "\"" LIBRARY "\"") : NULL;
    if (name) {
        const size_t before = (size_t)(name + 1 - text.items);
        *manifest = pt_path_of("%s/" MANIFEST, work);
        ok = ((pt_bytes_append(&copy, text.items, before) && pt_bytes_append(&copy, "./", 2) &&
               pt_bytes_append(&copy, name + 1, text.count - before)) ||
              PT_FAIL_MEMORY(err)) &&
             pt_file_write(manifest->text, copy.items, copy.count, err) &&
             pt_link_to(library, work, LIBRARY, err);
    }
    PT_VEC_FREE(&text);
    PT_VEC_FREE(&copy);
    return ok;
}

bool pt_find_capture_layer(const struct pt_target *target, const struct pt_path *replayer,
                           struct pt_upper_layer *out, struct pt_error *err)
{
    const int length = (int)(pt_path_base(replayer->text) - replayer->text);
    const struct pt_path prefix = pt_path_of("%.*s..", length, replayer->text);
    const struct pt_path library = pt_path_of("%s/lib/" LIBRARY, prefix.text);
    *out = (struct pt_upper_layer){PT_CAPTURE_LAYER, .enclosed = true};
    struct pt_path folder = pt_path_of("%s/share/vulkan/explicit_layer.d", prefix.text);
    if (access(pt_path_of("%s/" MANIFEST, folder.text).text, R_OK) != 0)
        folder = pt_path_of("%s/etc/vulkan/explicit_layer.d", prefix.text); /* an older SDK */
    if (!pt_layers_find_manifest(target, MANIFEST, folder.text, &out->manifest))
        return PT_FAIL(err, "GFXReconstruct's capture layer is missing; " HOW_TO_INSTALL
                            ", or add its folder to VK_LAYER_PATH");
    return access(library.text, R_OK) != 0 || pin_library(library.text, &out->manifest, err);
}

struct pt_replayer_version pt_replayer_version(const struct pt_path *replayer)
{
    char version[1024] = "";
    struct pt_error unused;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return (struct pt_replayer_version){0};
    struct pt_spawn spawn = {.argv = (char *[]){(char *)replayer->text, "--version", NULL},
                             .streams = {-1, ends[1], -1}};
    const pid_t pid = pt_process_start(&spawn, &unused);
    close(ends[1]);
    struct pollfd output = {ends[0], POLLIN, 0};
    size_t length = 0;
    for (int ready; (ready = poll(&output, 1, 5000)) > 0 || (ready < 0 && errno == EINTR);) {
        const ssize_t got = read(ends[0], version + length, sizeof version - 1 - length);
        if (got <= 0)
            break;
        length += (size_t)got;
    }
    close(ends[0]);
    if (pid > 0 && kill(-pid, SIGKILL) == 0)
        waitpid(pid, NULL, 0);
    return (struct pt_replayer_version){strstr(version, "Version 0.9."),
                                        pt_gfxr_header_version(version, "Vulkan Header Version ")};
}
