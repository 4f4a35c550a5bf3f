#include "agent/gfxr/replay_file.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gfxr/capture_file.h"
#include "agent/gfxr/file.h"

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

/* The replayer looks for them beside the file that it is given. */
static bool link_assets(const char *capture, const pt_strings *assets, const char *folder,
                        struct pt_error *err)
{
    const int length = (int)(pt_path_base(capture) - capture);
    PT_EACH (name, assets) {
        struct pt_path asset;
        if (!realpath(pt_path_of("%.*s%s", length, capture, *name).text, asset.text))
            return PT_FAIL_ERRNO(err, "it needs its asset file %s beside it", *name);
        if (symlink(asset.text, pt_path_of("%s/%s", folder, *name).text) != 0)
            return PT_FAIL_ERRNO(err, "cannot link its asset file %s", *name);
    }
    return true;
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
    const struct pt_path folder = pt_path_of("%s/replay-%zu", work, last);
    pt_folder_remove(folder.text);
    pt_gfxr_needs_free(&replay_file->needs);
    *replay_file = (struct pt_replay_file){.path = pt_path_of("%s/marked.gfxr", folder.text),
                                           .presents = file.frame.presents || submits.last,
                                           .newest_call = file.frame.newest_call,
                                           .serial = ++made};
    bool ok = pt_gfxr_needs_read(&file.gfxr, file.frame.end, &replay_file->needs, err) &&
              pt_folder_make(folder.text, err) && write_copy(&file, replay_file->path.text, err) &&
              link_assets(capture, &replay_file->needs.assets, folder.text, err);
    fclose(file.gfxr.file);
    if (!ok) {
        pt_error_prefix(err, "cannot use the capture %s", capture);
        pt_folder_remove(folder.text);
        return NULL;
    }
    sources[last] = source;
    return replay_file;
}
