/* Profiles the bundled sample on a device, and checks each capability. */
#ifndef PT_TASKS_VALIDATION_H
#define PT_TASKS_VALIDATION_H
#include "model/profile.h"
#include "tasks/client.h"

/* An operation. */
struct pt_validation {
    struct pt_operation operation;
    struct pt_checklist list, *out;
    struct pt_profile *profile; /* of the frame that is held */
    pt_strings captures;        /* to remove at the end */
    size_t step;
    uint64_t started_ns, exported_bytes;
    bool refused;
    struct pt_error why; /* of the step's refusal */
};

/* From a step. Once it is done, the list is in *out and in the cache. */
void pt_validation_start(struct pt_validation *validation, struct pt_runner *runner,
                         struct pt_checklist *out);
/* From a step. Loads the client's checklist from the cache, and is then false; or starts a
 * validation that replaces it, which lets go of any frame. A failure on record that would block the
 * task `first` or a later one may have been put right since, so it is checked again. */
bool pt_validation_start_if_due(struct pt_validation *validation, struct pt_client *client,
                                const struct pt_settings *settings, enum pt_task_id first);
#endif
