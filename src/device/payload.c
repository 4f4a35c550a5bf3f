#include "device/payload.h"

#include "base/process.h"
#include "base/targets.h"
#include "device/carrier.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <zlib.h>

#define INSTALL "Build and install passtime there, with %s on its PATH"

static bool exists(const char *name)
{
    return pt_locate_own(name, &(struct pt_path){""}, &(struct pt_error){""});
}

static bool add_file(struct pt_kit *kit, const char *folder, const char *name, struct pt_error *err)
{
    const size_t most_bytes = (size_t)256 << 20;
    struct pt_payload_file file = {0};
    struct pt_path path;
    snprintf(file.name, sizeof file.name, "%s", name);
    return pt_locate_own(pt_path_of("%s%s", folder, name).text, &path, err) &&
           (PT_APPEND(&kit->files, file) || PT_FAIL_MEMORY(err)) &&
           pt_file_read(path.text, most_bytes, &PT_LAST(&kit->files)->bytes, err);
}

static bool add_android_kits(struct pt_kit *kit, struct pt_error *err)
{
    static const struct pt_build_target targets[] = PT_ANDROID_TARGETS;
    static const char *const files[] = {PT_LAYER_FILE, "passtime-sample"};
    for (size_t i = 0; i < PT_COUNT(targets); i++) {
        for (size_t file = 0; file < PT_COUNT(files); file++) {
            struct pt_path name = pt_path_of("%s/%s", targets[i].folder, files[file]);
            if (exists(name.text) && !add_file(kit, "", name.text, err))
                return false;
        }
    }
    return true;
}

/* `folder` is empty, or ends in '/'. One without the program adds nothing. */
static bool add_kit(struct pt_payload *payload, bool bridge, const char *machine,
                    const char *folder, struct pt_error *err)
{
    if (!exists(pt_path_of("%s%s", folder, payload->program).text))
        return true;
    if (!PT_APPEND(&payload->kits, (struct pt_kit){0}))
        return PT_FAIL_MEMORY(err);
    struct pt_kit *kit = PT_LAST(&payload->kits);
    snprintf(kit->machine, sizeof kit->machine, "%.64s", machine);
    return (bridge ? add_android_kits(kit, err)
                   : add_file(kit, folder, PT_LAYER_FILE, err) &&
                         add_file(kit, folder, "passtime-sample", err)) &&
           add_file(kit, folder, payload->program, err);
}

bool pt_payload_load(struct pt_payload *payload, bool bridge, struct pt_error *err)
{
    static const struct pt_build_target targets[] = PT_LINUX_TARGETS;
    struct utsname ours;
    uname(&ours);
    *payload = (struct pt_payload){.program = bridge ? PT_BRIDGE : "passtime-agent"};
    bool ok = strcmp(ours.sysname, "Linux") != 0 || add_kit(payload, bridge, ours.machine, "", err);
    for (size_t i = 0; ok && i < PT_COUNT(targets); i++)
        ok = add_kit(payload, bridge, targets[i].machine, pt_path_of("%s/", targets[i].folder).text,
                     err);
    uLong crc = 0, adler = 1;
    PT_EACH (kit, &payload->kits) {
        PT_EACH (file, &kit->files) {
            crc = crc32_z(crc, file->bytes.items, file->bytes.count);
            adler = adler32_z(adler, file->bytes.items, file->bytes.count);
        }
    }
    snprintf(payload->build, sizeof payload->build, "%08x%08x", (uint32_t)crc, (uint32_t)adler);
    return ok;
}

void pt_payload_free(struct pt_payload *payload)
{
    PT_EACH (kit, &payload->kits) {
        PT_EACH (file, &kit->files)
            PT_VEC_FREE(&file->bytes);
        PT_VEC_FREE(&kit->files);
    }
    PT_VEC_FREE(&payload->kits);
}

/* The N of the newest symbol version GLIBC_2.N that the files name. */
static long newest_glibc(const struct pt_kit *kit)
{
    static const char prefix[] = "GLIBC_2.";
    long newest = 0;
    PT_EACH (file, &kit->files) {
        const char *at = (const char *)file->bytes.items, *end = at + file->bytes.count;
        while ((at = memmem(at, (size_t)(end - at), prefix, sizeof prefix - 1))) {
            at += sizeof prefix - 1;
            newest = PT_MAX(newest, strtol(at, NULL, 10));
        }
    }
    return newest;
}

const struct pt_kit *pt_payload_choose(const struct pt_payload *payload, const char *system,
                                       struct pt_error *err)
{
    const char *program = payload->program;
    char kernel[32] = "", machine[32] = "", libc[32] = "", version[32] = "";
    const struct pt_kit *found = NULL;
    sscanf(system, "%31s %31s %31s %31s", kernel, machine, libc, version);
    PT_EACH (kit, &payload->kits)
        found = !found && strcmp(kit->machine, machine) == 0 ? kit : found;
    const long needed = found ? newest_glibc(found) : 0;
    if (strcmp(kernel, "Linux") != 0)
        pt_error_set(err, "it runs %s, and %s is copied only to Linux", kernel, program);
    else if (!found)
        pt_error_set(err,
                     "its architecture is %s, and this passtime has no %s built for that. " INSTALL
                     "; or cross-build it here (see installing.md in the manual)",
                     machine, program, program);
    else if (strcmp(libc, "glibc") != 0 || strncmp(version, "2.", 2) != 0)
        pt_error_set(
            err, "its C library is not glibc, which %s needs; use a container there that has it",
            program);
    else if (strtol(version + 2, NULL, 10) < needed)
        pt_error_set(err, "it has glibc %s, and the agent here needs 2.%ld or later. " INSTALL,
                     version, needed, program);
    else
        return found;
    return NULL;
}
