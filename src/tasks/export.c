/* The task Export, which brings a capture or its .rdc file to this machine. */
#include "tasks/hold.h"
#include "tasks/tasks.h"

#include <string.h>

enum {
    LETTING_GO,
    CHECKING,
    FETCHING,
    FETCHED,
};

/* A capture is whole only once its frame has been let go. */
static bool export_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    unsigned *step = &session->task.step;
    (void)err;
    if (*step == LETTING_GO) {
        ++*step;
        *session->export.caveat.message = '\0';
        if (pt_client_owes_capture(session->client)) {
            pt_release_start(session, false);
            return true;
        }
    }
    if (*step == CHECKING) {
        session->export.before = session->capture;
        ++*step;
        if (!pt_hold_trusts_capture(session)) {
            pt_hold_start(session, PT_HOLD_CAPTURE);
            return true;
        }
    }
    if ((*step)++ == FETCHED) {
        session->task.product = session->export.draft.path;
        return true;
    }
    const bool as_renderdoc = session->export.what == PT_EXPORT_RENDERDOC;
    const struct pt_target capture = pt_hold_capture_target(session);
    if (as_renderdoc)
        session->client->holder = NULL;
    pt_download_start(&session->download, operation->runner, &capture, as_renderdoc,
                      &session->export.draft);
    return true;
}

/* A capture that was made for the export is of another launch than the profile's. */
static void export_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    const struct pt_usable_capture *before = &session->export.before;
    (void)result;
    if (session->task.step > CHECKING && strcmp(before->path.text, session->capture.path.text) != 0)
        session->capture = *before;
}

const char *pt_session_export_caveat(const struct pt_session *session)
{
    return session->export.caveat.message;
}

const struct pt_operation_ops pt_export_task = {.step = export_step, .end = export_end};
