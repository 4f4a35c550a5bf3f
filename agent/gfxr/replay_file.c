#include "agent/gfxr/replay_file.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gfxr/capture_file.h"
#include "agent/gfxr/file.h"
#include "agent/gfxr/gpus.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool report_progress(uint64_t done, uint64_t total, struct pt_error *err)
{
    pt_channel_progress("copying megabyte", (uint32_t)(done >> 20), (uint32_t)(total >> 20));
    return pt_channel_wait(NULL, 0, 0, err);
}

static bool write_copy(const struct pt_gfxr_file *file, const char *path, struct pt_error *err)
{
    FILE *out = fopen(path, "wbe");
    if (!out)
        return PT_FAIL_ERRNO(err, "cannot write its copy");
    bool ok = pt_gfxr_mark(&file->gfxr, &file->frame, out, report_progress, err);
    fclose(out);
    return ok;
}

struct pt_replay_file *pt_replay_file_make(const struct pt_target *target, struct pt_error *err)
{
    /* Two, for a comparison that replays its captures in turn. */
    static struct pt_replay_file copies[2];
    static struct pt_path sources[2];
    static size_t last;
    static uint32_t made;
    const char *capture = target->capture;
    const uint32_t frame = target->frame;
    const struct pt_submits submits = target->submits;
    struct stat status = {0};
    if (!pt_capture_file_verify(capture, target->expected, err))
        return NULL;
    stat(capture, &status);
    struct pt_path source = pt_path_of("%u %u-%u %jd %jd.%ld %s", frame, submits.first,
                                       submits.last, (intmax_t)status.st_size,
                                       (intmax_t)status.st_mtime, status.st_mtim.tv_nsec, capture);
    if (strcmp(source.text, sources[last].text) != 0)
        last = !last;
    struct pt_replay_file *replay_file = &copies[last];
    if (*source.text && strcmp(source.text, sources[last].text) == 0)
        return replay_file;
    *sources[last].text = '\0';

    struct pt_gfxr_file file;
    const char *work = pt_work_folder(err);
    if (!work || !pt_gfxr_file_open(capture, frame, submits, &file, err))
        return NULL;
    pt_strings_free(&replay_file->gpus);
    *replay_file = (struct pt_replay_file){.path = pt_path_of("%s/marked-%zu.gfxr", work, last),
                                           .presents = file.frame.presents || submits.last,
                                           .newest_call = file.frame.newest_call,
                                           .serial = ++made};
    bool ok = pt_gfxr_gpus(&file.gfxr, file.frame.end, &replay_file->gpus, err) &&
              write_copy(&file, replay_file->path.text, err);
    fclose(file.gfxr.file);
    if (!ok) {
        pt_error_prefix(err, "cannot use the capture %s", capture);
        unlink(replay_file->path.text);
        return NULL;
    }
    sources[last] = source;
    return replay_file;
}
