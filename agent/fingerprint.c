#include "agent/fingerprint.h"

#include "agent/common/setup.h"
#include "agent/gfxr/install.h"

#include <fnmatch.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <zlib.h>

/* The parts are summed, so that their order does not matter. */
static uint32_t of_text(const char *text)
{
    return (uint32_t)crc32_z(0, (const uint8_t *)text, strlen(text));
}

static uint32_t of_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return of_text(pt_path_of("%jd %jd.%ld %s", (intmax_t)status.st_size, (intmax_t)status.st_mtime,
                              status.st_mtim.tv_nsec, path)
                       .text);
}

static uint32_t of_first_line(const char *path)
{
    char line[256];
    return pt_file_first_line(path, line, sizeof line) ? of_text(line) : 0;
}

/* A library that it names without a path is covered by the linker's cache. */
static uint32_t of_manifest(const char *path)
{
    struct pt_error unused;
    struct pt_path library;
    pt_bytes text = {0};
    uint32_t sum = of_file(path);
    const char *key = pt_file_read(path, 1 << 16, &text, &unused)
                          ? strstr((const char *)text.items, "\"library_path\"")
                          : NULL;
    if (key && sscanf(key, "\"library_path\" : \"%1023[^\"]", library.text) == 1) {
        int folder = *library.text == '/' ? 0 : (int)(pt_path_base(path) - path);
        sum += of_file(pt_path_of("%.*s%s", folder, path, library.text).text);
    }
    PT_VEC_FREE(&text);
    return sum;
}

static uint32_t of_all(const char *pattern, uint32_t (*of)(const char *path))
{
    glob_t found = {0};
    uint32_t sum = 0;
    glob(pattern, GLOB_BRACE | GLOB_TILDE | GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        sum += of(found.gl_pathv[i]);
    globfree(&found);
    return sum;
}

static uint32_t of_environment(void)
{
    uint32_t sum = 0;
    for (char **entry = environ; *entry; entry++) {
        if (fnmatch("@(VK_|MESA_|GALLIUM_|LIBGL_|RADV_|TU_|LD_LIBRARY_PATH=)*", *entry,
                    FNM_EXTMATCH) == 0)
            sum += of_text(*entry);
        if (fnmatch("VK_@(DRIVER_FILES|ICD_FILENAMES|ADD_DRIVER_FILES)=*", *entry, FNM_EXTMATCH))
            continue;
        struct pt_path list = pt_path_of("%s", strchr(*entry, '=') + 1);
        for (char *rest = list.text; rest;)
            sum += of_manifest(strsep(&rest, ":"));
    }
    return sum;
}

struct pt_fingerprint pt_fingerprint(void)
{
    struct utsname system;
    struct pt_path replayer;
    struct pt_error unused;
    uname(&system);
    uint32_t sum =
        of_text(system.release) + of_text(system.version) + of_environment() +
        of_file("/proc/self/exe") + of_file("/etc/ld.so.cache") +
        of_file(pt_agent_setup()->renderdoc) +
        (pt_find_replayer(&replayer, &unused) ? of_file(replayer.text) : 0) +
        of_all("{/etc,/usr/share,/usr/local/share,~/.local/share}/vulkan/*.d/*.json", of_manifest) +
        of_all("/{sys/class/drm/renderD*/device/modalias,proc/driver/nvidia/version}",
               of_first_line);
    struct pt_fingerprint fingerprint;
    snprintf(fingerprint.text, sizeof fingerprint.text, "%08x", sum);
    return fingerprint;
}
