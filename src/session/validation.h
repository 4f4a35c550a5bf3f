/* Profiles the bundled sample on a device, and checks each capability. No call waits. */
#ifndef PT_SESSION_VALIDATION_H
#define PT_SESSION_VALIDATION_H
#include "base/file.h"
#include "model/profile.h"
#include "session/checklist.h"
#include "session/connection.h"

struct pt_validation {
    struct pt_connection *connection; /* NULL when it is not running */
    struct pt_checklist list;
    struct pt_profile *profile; /* of the capture that is being replayed */
    pt_strings captures;        /* to remove at the end */
    size_t step;
    uint64_t started_ns, exported_bytes;
    bool refused;
    struct pt_error why; /* of the step's refusal */
};

/* The cached result for a greeted connection's device, if nothing has changed there since. */
bool pt_validation_recall(const struct pt_connection *connection, struct pt_checklist *out);

/* Takes over a greeted connection's requests. Free it after a failure too. */
bool pt_validation_start(struct pt_validation *validation, struct pt_connection *connection,
                         struct pt_error *err);
/* Takes a record, or a request's end other than a cancellation or a loss. Once `connection` is
 * NULL, the list is whole and cached. False if it cannot go on. */
bool pt_validation_take(struct pt_validation *validation, struct pt_event *event,
                        struct pt_error *err);
/* How far it is. The text is static. */
struct pt_progress pt_validation_progress(const struct pt_validation *validation);
void pt_validation_free(struct pt_validation *validation);
#endif
