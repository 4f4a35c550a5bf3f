#include "agent/tools.h"

#include "agent/common/folders.h"
#include "base/process.h"
#include "base/targets.h"
#include "wire/protocol.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CAPTURE_LAYER "VK_LAYER_LUNARG_gfxreconstruct"
#define CAPTURE_MANIFEST "VkLayer_gfxreconstruct.json"
#define HOW_TO_INSTALL "install GFXReconstruct (on Debian: apt install gfxreconstruct)"

/* The library is a link beside the manifest, so that no path has to be written as JSON. */
static const char manifest[] = "{\"file_format_version\": \"1.2.0\", \"layer\": {\n"
                               "  \"name\": \"" PT_LAYER_NAME "\", \"type\": \"GLOBAL\",\n"
                               "  \"library_path\": \"./" PT_LAYER_FILE "\",\n"
                               "  \"api_version\": \"1.4.0\", \"implementation_version\": \"1\",\n"
                               "  \"description\": \"passtime\",\n"
                               "  \"instance_extensions\": [{\"name\": "
                               "\"VK_EXT_headless_surface\", \"spec_version\": \"1\"}],\n"
                               "  \"disable_environment\": {\"PASSTIME_DISABLE_LAYER\": \"1\"}}}\n";

static const char *variable(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

/* Appends each entry of a list with colons, followed by `suffix`. */
static bool add_entries(pt_strings *out, const char *list, const char *suffix)
{
    for (size_t length; *list; list += length + (list[length] == ':')) {
        length = strcspn(list, ":");
        if (length && !pt_strings_add(out, "%.*s%s", (int)length, list, suffix))
            return false;
    }
    return true;
}

/* Adds NAME=ENTRY:ENTRY…, without the entry `unwanted`. */
static bool set_list(pt_strings *env, const char *name, const pt_strings *entries,
                     const char *unwanted)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return false;
    PT_EACH (entry, entries)
        if (strcmp(*entry, unwanted) != 0)
            fprintf(stream, "%s%s", ftell(stream) ? ":" : "", *entry);
    bool ok = fclose(stream) == 0 && pt_strings_add(env, "%s=%s", name, text);
    free(text);
    return ok;
}

bool pt_find_replayer(struct pt_path *out, struct pt_error *err)
{
    pt_strings places = {0};
    bool found = false;
    add_entries(&places, variable("PATH", "/usr/bin"), "/gfxrecon-replay");
    PT_EACH (place, &places)
        found = found || (access(*place, X_OK) == 0 && realpath(*place, out->text));
    pt_strings_free(&places);
    return found || PT_FAIL(err, "gfxrecon-replay is not on PATH; " HOW_TO_INSTALL);
}

/* Puts our manifest in the work folder, under `data`/vulkan/implicit_layer.d. */
static bool offer_our_layer(struct pt_path *data, struct pt_path *file, struct pt_error *err)
{
    struct pt_path library;
    const char *work = pt_work_folder(err);
    if (!work || !pt_locate_own(PT_LAYER_FILE, &library, err))
        return false;
    *data = pt_path_of("%s/data", work);
    struct pt_path folder = pt_path_of("%s/vulkan/implicit_layer.d", data->text);
    *file = pt_path_of("%s/passtime.json", folder.text);
    if (!pt_folder_make(folder.text, err))
        return false;
    if (symlink(library.text, pt_path_of("%s/" PT_LAYER_FILE, folder.text).text) != 0 &&
        errno != EEXIST)
        return PT_FAIL_ERRNO(err, "cannot make a link in %s", folder.text);
    return pt_file_write(file->text, manifest, sizeof manifest - 1, err);
}

/* Setting VK_LAYER_PATH hides the usual folders, and the app may want a layer from them. */
static bool add_layer_folders(pt_strings *out)
{
    const char *suffix = "/vulkan/explicit_layer.d";
    const char *home = variable("HOME", "");
    return add_entries(out, variable("VK_LAYER_PATH", ""), "") &&
           add_entries(out, variable("VK_ADD_LAYER_PATH", ""), "") &&
           add_entries(out, variable("XDG_CONFIG_HOME", pt_path_of("%s/.config", home).text),
                       suffix) &&
           add_entries(out, variable("XDG_CONFIG_DIRS", "/etc/xdg"), suffix) &&
           add_entries(out, "/etc", suffix) &&
           add_entries(out, variable("XDG_DATA_HOME", pt_path_of("%s/.local/share", home).text),
                       suffix) &&
           add_entries(out, variable("XDG_DATA_DIRS", "/usr/local/share:/usr/share"), suffix);
}

/* Looks in `first`, unless that is "", and then in the usual folders. */
static bool find_manifest(const char *name, const char *first, struct pt_path *out)
{
    pt_strings folders = {0};
    if (!*first || pt_strings_add(&folders, "%s", first))
        add_layer_folders(&folders);
    bool found = false;
    PT_EACH (folder, &folders)
        found = found || realpath(pt_path_of("%s/%s", *folder, name).text, out->text);
    pt_strings_free(&folders);
    return found;
}

/* File by file, because a second mention of the upper layer would move it below ours. */
static bool add_other_layers(pt_strings *path, const char *upper)
{
    pt_strings places = {0};
    bool ok = add_layer_folders(&places);
    PT_EACH (place, &places) {
        struct dirent **entries = NULL;
        int count = scandir(*place, &entries, NULL, alphasort);
        if (count < 0 && errno == ENOTDIR && strcmp(pt_path_base(*place), upper) != 0)
            ok = ok && pt_strings_add(path, "%s", *place);
        for (int i = 0; i < count; i++) {
            const char *name = entries[i]->d_name;
            if (strstr(name, ".json") && strcmp(name, upper) != 0)
                ok = ok && pt_strings_add(path, "%s/%s", *place, name);
            free(entries[i]);
        }
        free(entries);
    }
    pt_strings_free(&places);
    return ok;
}

/* Some loaders take the order from the names and some from the path, so both have it. */
static bool put_above_ours(pt_strings *env, const char *layer, const char *manifest_name,
                           const char *manifest_path, struct pt_error *err)
{
    struct pt_path data, our_layer;
    if (!offer_our_layer(&data, &our_layer, err))
        return false;
    pt_strings path = {0}, names = {0};
    bool ok = (!*layer || pt_strings_add(&path, "%s", manifest_path)) &&
              pt_strings_add(&path, "%s", our_layer.text) &&
              add_other_layers(&path, manifest_name) && set_list(env, "VK_LAYER_PATH", &path, "") &&
              pt_strings_add(&names, "%s%s" PT_LAYER_NAME, layer, *layer ? ":" : "") &&
              add_entries(&names, variable("VK_INSTANCE_LAYERS", ""), "") &&
              set_list(env, "VK_INSTANCE_LAYERS", &names, layer);
    pt_strings_free(&path);
    pt_strings_free(&names);
    return ok || PT_FAIL_MEMORY(err);
}

bool pt_env_for_capture(pt_strings *env, struct pt_error *err)
{
    struct pt_path replayer, found;
    if (!pt_find_replayer(&replayer, err))
        return false;
    /* The one that came with the replayer writes what that replayer reads. */
    int length = (int)(pt_path_base(replayer.text) - replayer.text);
    struct pt_path beside =
        pt_path_of("%.*s../share/vulkan/explicit_layer.d", length, replayer.text);
    if (!find_manifest(CAPTURE_MANIFEST, beside.text, &found))
        return PT_FAIL(err, "GFXReconstruct's capture layer is missing; " HOW_TO_INSTALL
                            ", or add its folder to VK_LAYER_PATH");
    return put_above_ours(env, CAPTURE_LAYER, CAPTURE_MANIFEST, found.text, err);
}

bool pt_env_for_validation(pt_strings *env, struct pt_error *err)
{
    const char *name = "VkLayer_khronos_validation.json";
    struct pt_path found;
    if (!find_manifest(name, "", &found))
        return PT_FAIL(err, "the Khronos validation layer is missing; install it (on Debian: apt "
                            "install vulkan-validationlayers), or add its folder to VK_LAYER_PATH");
    return put_above_ours(env, "VK_LAYER_KHRONOS_validation", name, found.text, err);
}

bool pt_env_for_following(pt_strings *env, struct pt_error *err)
{
    return put_above_ours(env, "", "", "", err);
}

bool pt_env_for_replay(pt_strings *env, struct pt_error *err)
{
    struct pt_path data, our_layer;
    if (!offer_our_layer(&data, &our_layer, err))
        return false;
    pt_strings names = {0};
    /* Overlays would add GPU work of their own. */
    bool ok = pt_strings_add(env, "XDG_DATA_DIRS=%s:%s", data.text,
                             variable("XDG_DATA_DIRS", "/usr/local/share:/usr/share")) &&
              add_entries(&names, variable("VK_INSTANCE_LAYERS", ""), "") &&
              set_list(env, "VK_INSTANCE_LAYERS", &names, CAPTURE_LAYER) &&
              add_entries(env, "DISABLE_MANGOHUD=1:DISABLE_VKBASALT=1:DISPLAY:WAYLAND_DISPLAY", "");
    pt_strings_free(&names);
    return ok || PT_FAIL_MEMORY(err);
}

bool pt_machine_has_gpu(void)
{
    glob_t nodes = {0};
    bool found = glob("/dev/{dri/renderD*,nvidia[0-9]*}", GLOB_BRACE, NULL, &nodes) == 0;
    globfree(&nodes);
    return found;
}
