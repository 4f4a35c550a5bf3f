#include "agent/gfxr/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool pt_gfxr_file_open(const char *path, uint32_t frame, struct pt_submits submits,
                       struct pt_gfxr_file *out, struct pt_error *err)
{
    struct stat status;
    FILE *file = NULL;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        pt_error_set(err, "it is not a regular file");
    else if (!(file = fopen(path, "rbe")))
        pt_error_set(err, "%s", strerror(errno));
    else if (pt_gfxr_open(&out->gfxr, file, err) &&
             (submits.last ? pt_gfxr_find_submits(&out->gfxr, submits, &out->frame, err)
                           : pt_gfxr_find_frame(&out->gfxr, frame, &out->frame, err)))
        return true;
    if (file)
        fclose(file);
    pt_error_prefix(err, "cannot use the capture %s", path);
    if (!strstr(err->message, "; --frame ") && !strstr(err->message, "; --submits "))
        pt_error_append(err, "; %s", file ? "capture or copy it again" : "check the path");
    return false;
}
