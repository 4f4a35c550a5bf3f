/* Checks a capture that was made or given, and guards it in the cache. */
#ifndef PT_GFXR_CAPTURE_FILE_H
#define PT_GFXR_CAPTURE_FILE_H
#include "agent/common/file_hash.h"
#include "base/file.h"
#include "wire/records.h"

/* What its capture record says. */
struct pt_capture_file {
    struct pt_path path, app;
    uint32_t frame;
    struct pt_submits submits;
    uint64_t bytes;
    struct pt_file_hash hash;
};

/* Moves the file into the cache. `capture` says which app and frame or submits it should hold. */
bool pt_capture_file_keep(const char *file, struct pt_capture capture, struct pt_capture_file *out,
                          struct pt_error *err);
/* For the target's `capture`, a path or a name in the cache. The file stays where it is. */
bool pt_capture_file_open(const struct pt_target *target, struct pt_capture_file *out,
                          struct pt_error *err);
/* Fails, with the cause, if the capture at that path is gone from the cache, or is not the file
 * that is expected. A file is read again only if it has changed. */
bool pt_capture_file_verify(const char *path, struct pt_contents expected, struct pt_error *err);
void pt_capture_file_send(struct pt_capture_file *capture_file);
#endif
