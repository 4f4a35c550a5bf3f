/* Checks a capture that was made or given, and guards it in the cache. */
#ifndef PT_AGENT_GFXR_INTAKE_H
#define PT_AGENT_GFXR_INTAKE_H
#include "base/file.h"
#include "wire/records.h"

/* What its capture record says. */
struct pt_intake {
    struct pt_path path, app;
    uint32_t frame;
    struct pt_submits submits;
    uint64_t bytes;
};

/* Moves the file into the cache. `capture` says which app and frame or submits it should hold. */
bool pt_intake_made(const char *file, struct pt_capture capture, struct pt_intake *out,
                    struct pt_error *err);
/* For the target's `capture`, a path or a name in the cache. The file stays where it is. */
bool pt_intake_given(const struct pt_target *target, struct pt_intake *out, struct pt_error *err);
void pt_intake_send(struct pt_intake *intake);
#endif
