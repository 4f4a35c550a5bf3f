#include "agent/app/layers.h"

#include "agent/common/folders.h"
#include "base/process.h"
#include "base/targets.h"
#include "base/text.h"
#include "wire/protocol.h"

#include <dirent.h>
#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define FILE_32 "32-" PT_LAYER_FILE

/* Each library is a link beside the manifest, so that no path has to be written as JSON. */
#define MANIFEST(name, library, more)                                                              \
    "{\"file_format_version\": \"1.2.1\", \"layer\": {\n"                                          \
    "  \"name\": \"" name "\", \"type\": \"GLOBAL\", \"description\": \"passtime\",\n"             \
    "  \"library_path\": \"./" library "\",\n"                                                     \
    "  \"api_version\": \"1.4.0\", \"implementation_version\": \"1\",\n  " more "}}\n"
#define PROFILER(library, bits)                                                                    \
    MANIFEST(PT_LAYER_NAME, library,                                                               \
             "\"library_arch\": \"" bits "\", \"instance_extensions\": [{\"name\": "               \
             "\"VK_EXT_headless_surface\", \"spec_version\": \"1\"}],\n"                           \
             "  \"disable_environment\": {\"PASSTIME_DISABLE_LAYER\": \"1\"}")
#if UINTPTR_MAX > UINT32_MAX
#define OWN_BITS "64"
#else
#define OWN_BITS "32"
#endif

static const char own_manifest[] = PROFILER(PT_LAYER_FILE, OWN_BITS);
static const char manifest_32[] = PROFILER(FILE_32, "32");
static const char top_manifest[] = MANIFEST(
    PT_TOP_LAYER_NAME, PT_LAYER_FILE,
    "\"library_arch\": \"" OWN_BITS "\",\n"
    "  \"functions\": {\"vkNegotiateLoaderLayerInterfaceVersion\": \"" PT_TOP_LAYER_ENTRY "\"}");

/* Where the manifests lie. Only our own is implicit for a process that is given `data`. */
struct offer {
    struct pt_path data, own, for_32_bits, top;
};

static int stand_in_watch = -1;

const char *pt_target_variable(const struct pt_target *target, const char *name)
{
    const char *value = getenv(name);
    PT_EACH (entry, &target->env)
        if (pt_starts_with(*entry, name) && (*entry)[strlen(name)] == '=')
            value = *entry + strlen(name) + 1;
    return value ? value : "";
}

static const char *variable(const struct pt_target *target, const char *name, const char *otherwise)
{
    const char *value = pt_target_variable(target, name);
    return *value ? value : otherwise;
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

bool pt_find_program(const char *name, struct pt_path *out)
{
    pt_strings places = {0};
    bool found = false;
    add_entries(&places, variable(&(struct pt_target){0}, "PATH", "/usr/bin"),
                pt_path_of("/%s", name).text);
    PT_EACH (place, &places)
        found = found || (access(*place, X_OK) == 0 && realpath(*place, out->text));
    pt_strings_free(&places);
    return found;
}

bool pt_link_to(const char *library, const char *folder, const char *name, struct pt_error *err)
{
    return symlink(library, pt_path_of("%s/%s", folder, name).text) == 0 || errno == EEXIST ||
           PT_FAIL_ERRNO(err, "cannot make a link in %s", folder);
}

/* Without that kit, a 32-bit loader is given the header of a 64-bit library, which it passes over
 * in silence. Its opening the file is the only sign of such an app. */
static bool offer_32_bits(const char *folder, struct pt_error *err)
{
    static const uint8_t header[sizeof(Elf64_Ehdr)] = {ELFMAG0, ELFMAG1,    ELFMAG2,
                                                       ELFMAG3, ELFCLASS64, ELFDATA2LSB};
    const struct pt_path file = pt_path_of("%s/" FILE_32, folder);
    struct pt_path library;
    struct pt_error unused;
    if (stand_in_watch >= 0) {
        pt_layers_missed_32_bit_app(); /* forgets an earlier one */
        return true;
    }
    if (pt_locate_own(PT_KIT_32 "/" PT_LAYER_FILE, &library, &unused))
        return pt_link_to(library.text, folder, FILE_32, err);
    if (!pt_file_write(file.text, header, sizeof header, err))
        return false;
    stand_in_watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    inotify_add_watch(stand_in_watch, file.text, IN_OPEN);
    return true;
}

bool pt_layers_missed_32_bit_app(void)
{
    uint8_t events[4096];
    return read(stand_in_watch, events, sizeof events) > 0;
}

static bool offer_our_layers(struct offer *out, struct pt_error *err)
{
    struct pt_path library;
    const char *work = pt_work_folder(err);
    if (!work || !pt_locate_own(PT_LAYER_FILE, &library, err))
        return false;
    const struct pt_path implicit = pt_path_of("%s/data/vulkan/implicit_layer.d", work);
    *out =
        (struct offer){pt_path_of("%s/data", work), pt_path_of("%s/passtime.json", implicit.text),
                       pt_path_of("%s/data/32.json", work), pt_path_of("%s/data/top.json", work)};
    return pt_folder_make(implicit.text, err) &&
           pt_link_to(library.text, implicit.text, PT_LAYER_FILE, err) &&
           pt_link_to(library.text, out->data.text, PT_LAYER_FILE, err) &&
           offer_32_bits(out->data.text, err) &&
           pt_file_write(out->own.text, own_manifest, sizeof own_manifest - 1, err) &&
           pt_file_write(out->for_32_bits.text, manifest_32, sizeof manifest_32 - 1, err) &&
           pt_file_write(out->top.text, top_manifest, sizeof top_manifest - 1, err);
}

/* Setting VK_LAYER_PATH hides the usual folders, and the app may want a layer from them. */
static bool add_layer_folders(const struct pt_target *target, pt_strings *out)
{
    const char *suffix = "/vulkan/explicit_layer.d";
    const char *home = variable(target, "HOME", "");
    return add_entries(out, variable(target, "VK_LAYER_PATH", ""), "") &&
           add_entries(out, variable(target, "VK_ADD_LAYER_PATH", ""), "") &&
           add_entries(out,
                       variable(target, "XDG_CONFIG_HOME", pt_path_of("%s/.config", home).text),
                       suffix) &&
           add_entries(out, variable(target, "XDG_CONFIG_DIRS", "/etc/xdg"), suffix) &&
           add_entries(out, "/etc", suffix) &&
           add_entries(out,
                       variable(target, "XDG_DATA_HOME", pt_path_of("%s/.local/share", home).text),
                       suffix) &&
           add_entries(out, variable(target, "XDG_DATA_DIRS", "/usr/local/share:/usr/share"),
                       suffix);
}

bool pt_layers_find_manifest(const struct pt_target *target, const char *name, const char *first,
                             struct pt_path *out)
{
    pt_strings folders = {0};
    if (!*first || pt_strings_add(&folders, "%s", first))
        add_layer_folders(target, &folders);
    bool found = false;
    PT_EACH (folder, &folders)
        found = found || realpath(pt_path_of("%s/%s", *folder, name).text, out->text);
    pt_strings_free(&folders);
    return found;
}

/* File by file, because a second mention of the upper layer would move it below ours. */
static bool add_other_layers(const struct pt_target *target, pt_strings *path, const char *upper)
{
    pt_strings places = {0};
    bool ok = add_layer_folders(target, &places);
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
bool pt_env_for_app(const struct pt_target *target, const struct pt_upper_layer *upper,
                    pt_strings *env, struct pt_error *err)
{
    struct offer ours;
    if (!offer_our_layers(&ours, err))
        return false;
    pt_strings path = {0}, names = {0};
    bool ok = !upper->enclosed || (pt_strings_add(&path, "%s", ours.top.text) &&
                                   pt_strings_add(&names, PT_TOP_LAYER_NAME));
    ok = ok && (!upper->name || pt_strings_add(&path, "%s", upper->manifest.text)) &&
         pt_strings_add(&path, "%s", ours.own.text) &&
         pt_strings_add(&path, "%s", ours.for_32_bits.text) &&
         add_other_layers(target, &path, pt_path_base(upper->manifest.text)) &&
         set_list(env, "VK_LAYER_PATH", &path, "") &&
         pt_strings_add(&names, "%s%s" PT_LAYER_NAME, upper->name ? upper->name : "",
                        upper->name ? ":" : "") &&
         add_entries(&names, variable(target, "VK_INSTANCE_LAYERS", ""), "") &&
         set_list(env, "VK_INSTANCE_LAYERS", &names, upper->name ? upper->name : "");
    pt_strings_free(&path);
    pt_strings_free(&names);
    return ok || PT_FAIL_MEMORY(err);
}

bool pt_env_for_implicit_layer(const struct pt_target *target, const char *unwanted,
                               pt_strings *env, struct pt_error *err)
{
    struct offer ours;
    if (!offer_our_layers(&ours, err))
        return false;
    pt_strings names = {0};
    bool ok = pt_strings_add(env, "XDG_DATA_DIRS=%s:%s", ours.data.text,
                             variable(target, "XDG_DATA_DIRS", "/usr/local/share:/usr/share")) &&
              add_entries(&names, variable(target, "VK_INSTANCE_LAYERS", ""), "") &&
              set_list(env, "VK_INSTANCE_LAYERS", &names, unwanted);
    pt_strings_free(&names);
    return ok || PT_FAIL_MEMORY(err);
}
