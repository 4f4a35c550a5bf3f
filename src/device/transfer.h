/* Operations that move files between this machine and the device, in constant memory. */
#ifndef PT_DEVICE_TRANSFER_H
#define PT_DEVICE_TRANSFER_H
#include "device/runner.h"
#include "store/draft.h"

struct pt_upload {
    struct pt_operation operation;
    struct pt_path path; /* here; once it is done, where the device keeps the capture */
    bool kept;
    FILE *file;
    uint64_t left_bytes;
};

/* Sends a capture into the device's cache. */
void pt_upload_start(struct pt_upload *upload, struct pt_runner *runner, const char *path);

struct pt_download {
    struct pt_operation operation;
    struct pt_draft *draft;
    bool as_renderdoc;
    struct pt_target capture;
};

/* Writes a capture, or the .rdc file of its frame, into an open draft, and commits that. It borrows
 * the draft and the target's strings. */
void pt_download_start(struct pt_download *download, struct pt_runner *runner,
                       const struct pt_target *capture, bool as_renderdoc, struct pt_draft *draft);
#endif
