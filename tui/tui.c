#include "tui/tui.h"

bool pt_tui_view(struct pt_session *session, const struct pt_tui_options *options,
                 struct pt_error *err)
{
    (void)session;
    (void)options;
    return PT_FAIL(err, "this build has no full-screen view; use --batch or `passtime report`");
}
