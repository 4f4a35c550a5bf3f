#include "tui/tui.h"

#include "tui/frame/frame.h"
#include "tui/home/home.h"
#include "tui/manual.h"

bool pt_tui_view(struct pt_session *session, const struct pt_tui_options *options,
                 struct pt_error *err)
{
    struct pt_ui ui;
    if (!pt_ui_start(&ui, options->ascii, err))
        return false;
    bool ok = !pt_manual_run(&ui, session) || pt_frame_run(&ui, session, err);
    if (options->ended)
        *options->ended = ui.ending;
    pt_ui_stop(&ui);
    return ok;
}

bool pt_tui_home(const struct pt_tui_options *options, struct pt_error *err)
{
    struct pt_ui ui;
    if (!pt_ui_start(&ui, options->ascii, err))
        return false;
    bool ok = pt_home_run(&ui, err);
    pt_ui_stop(&ui);
    return ok;
}
