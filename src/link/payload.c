#include "link/payload.h"

#include "base/process.h"

#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <zlib.h>

#define INSTALL "Build and install passtime there, with passtime-agent on its PATH"

bool pt_payload_load(struct pt_payload *payload, struct pt_error *err)
{
    const size_t most_bytes = (size_t)256 << 20;
    *payload = (struct pt_payload){.files = {{.name = "passtime-agent"},
                                             {.name = "libVkLayer_passtime.so"},
                                             {.name = "passtime-sample"}}};
    for (size_t i = 0; i < PT_PAYLOAD_FILES; i++) {
        struct pt_path path;
        pt_bytes *bytes = &payload->files[i].bytes;
        if (!pt_locate_own(payload->files[i].name, &path, err) ||
            !pt_file_read(path.text, most_bytes, bytes, err))
            return false;
        snprintf(payload->build + 8 * i, 9, "%08x",
                 (uint32_t)crc32_z(0, bytes->items, bytes->count));
    }
    return true;
}

void pt_payload_free(struct pt_payload *payload)
{
    for (size_t i = 0; i < PT_PAYLOAD_FILES; i++)
        PT_VEC_FREE(&payload->files[i].bytes);
}

/* The N of the newest symbol version GLIBC_2.N that the files name. */
static long newest_glibc(const struct pt_payload *payload)
{
    static const char prefix[] = "GLIBC_2.";
    long newest = 0;
    for (size_t i = 0; i < PT_PAYLOAD_FILES; i++) {
        const char *at = (const char *)payload->files[i].bytes.items;
        const char *end = at + payload->files[i].bytes.count;
        while ((at = memmem(at, (size_t)(end - at), prefix, sizeof prefix - 1))) {
            at += sizeof prefix - 1;
            newest = PT_MAX(newest, strtol(at, NULL, 10));
        }
    }
    return newest;
}

bool pt_payload_suits(const struct pt_payload *payload, const char *system, struct pt_error *err)
{
    char kernel[32] = "", machine[32] = "", libc[32] = "", version[32] = "";
    struct utsname ours;
    uname(&ours);
    sscanf(system, "%31s %31s %31s %31s", kernel, machine, libc, version);
    long needed = newest_glibc(payload);
    if (strcmp(kernel, "Linux") != 0)
        return PT_FAIL(err, "it runs %s, and passtime-agent runs only on Linux", kernel);
    if (strcmp(machine, ours.machine) != 0)
        return PT_FAIL(err, "its architecture is %s, and the agent here is built for %s. " INSTALL,
                       machine, ours.machine);
    if (strcmp(libc, "glibc") != 0 || strncmp(version, "2.", 2) != 0)
        return PT_FAIL(err, "its C library is not glibc, which the agent here needs. " INSTALL);
    if (strtol(version + 2, NULL, 10) < needed)
        return PT_FAIL(err, "it has glibc %s, and the agent here needs 2.%ld or later. " INSTALL,
                       version, needed);
    return true;
}
