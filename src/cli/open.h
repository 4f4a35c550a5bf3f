/* Opens the saved profile that a command names, for work that may need its device. */
#ifndef PT_CLI_OPEN_H
#define PT_CLI_OPEN_H
#include "base/signals.h"
#include "cli/cli.h"
#include "tasks/session.h"

/* Takes what pt_session_open gave, and applies -d and --relaunch. NULL, with *err set, on failure.
 */
static inline struct pt_session *
pt_cli_prepare(struct pt_session *session, const struct pt_request *request, struct pt_error *err)
{
    const char *device = request->settings.device;
    if (session && request->relaunch)
        pt_session_allow_relaunch(session);
    if (session && pt_signals_start(err) &&
        (!device || pt_session_use_device(session, device, err)))
        return session;
    pt_session_free(session);
    return NULL;
}
#endif
