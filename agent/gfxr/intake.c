#include "agent/gfxr/intake.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gfxr/cache.h"
#include "agent/gfxr/file.h"

#include <string.h>
#include <unistd.h>

/* Fills in the record's frame and size. */
static bool examine(const char *path, struct pt_capture *capture, uint64_t *needed_bytes,
                    struct pt_error *err)
{
    struct pt_gfxr_file file;
    if (!pt_gfxr_file_open(path, capture->frame, capture->submits, &file, err))
        return false;
    fclose(file.gfxr.file);
    capture->frame = file.frame.number;
    capture->bytes = file.gfxr.size;
    *needed_bytes = file.frame.end;
    return file.frame.first_submit.end ||
           PT_FAIL(err, "frame %u submits no work to the GPU; try another with --frame",
                   file.frame.number);
}

static bool take(const char *path, struct pt_capture capture, struct pt_intake *out,
                 struct pt_error *err)
{
    struct pt_path whole;
    if (!realpath(path, whole.text))
        return PT_FAIL_ERRNO(err, "cannot find %s", path);
    pt_cache_use(whole.text);
    *out = (struct pt_intake){whole, pt_path_of("%s", capture.app), capture.frame, capture.submits,
                              capture.bytes};
    return true;
}

void pt_intake_send(struct pt_intake *intake)
{
    pt_channel_send(PT_RECORD(CAPTURE, .capture = {intake->path.text, intake->app.text,
                                                   intake->frame, intake->submits, intake->bytes}));
}

bool pt_intake_made(const char *file, struct pt_capture capture, struct pt_intake *out,
                    struct pt_error *err)
{
    uint64_t needed_bytes;
    if (!examine(file, &capture, &needed_bytes, err))
        return false;
    /* The app ran on for a moment, and may have been stopped within a block. */
    if (capture.submits.last && truncate(file, (off_t)needed_bytes) == 0)
        capture.bytes = needed_bytes;
    struct pt_path part = capture.submits.last ? pt_path_of("submits%u-%u", capture.submits.first,
                                                            capture.submits.last)
                                               : pt_path_of("frame%u", capture.frame);
    struct pt_path kept =
        pt_path_of("%s/%.100s-%s-XXXXXX.gfxr", pt_cache_folder(), capture.app, part.text);
    int fd = mkstemps(kept.text, sizeof ".gfxr" - 1);
    bool ok = (fd >= 0 && rename(file, kept.text) == 0) ||
              PT_FAIL_ERRNO(err, "cannot keep the capture in %s", pt_cache_folder());
    ok = ok && take(kept.text, capture, out, err);
    if (!ok && fd >= 0)
        unlink(kept.text);
    pt_close(&fd);
    return ok;
}

bool pt_intake_given(const struct pt_target *target, struct pt_intake *out, struct pt_error *err)
{
    const struct pt_path found = pt_cache_find(target->capture);
    struct pt_path app = pt_path_of("%s", pt_path_base(target->capture));
    char *extension = strrchr(app.text, '.');
    if (extension && extension > app.text)
        *extension = '\0';
    struct pt_capture capture = {
        .app = app.text, .frame = target->frame, .submits = target->submits};
    uint64_t needed_bytes;
    return pt_cache_is_not_gone(found.text, err) &&
           examine(found.text, &capture, &needed_bytes, err) && take(found.text, capture, out, err);
}
