#include "tui/tui.h"

#include "tui/frame/manual_start.h"
#include "tui/home/home.h"
#include "tui/home/kinds.h"

static void stop(struct pt_ui *ui, const struct pt_tui_options *options)
{
    if (options->ended)
        *options->ended = ui->ending;
    pt_ui_stop(ui);
}

bool pt_tui_view(struct pt_session *session, const struct pt_tui_options *options,
                 struct pt_error *err)
{
    struct pt_ui ui;
    if (!pt_ui_start(&ui, options->ascii, err))
        return false;
    bool ok = !pt_manual_run(&ui, session) || pt_kind_show(&ui, session, err);
    stop(&ui, options);
    return ok;
}

bool pt_tui_record(struct pt_trace_recorder *recorder, const struct pt_tui_options *options,
                   struct pt_error *err)
{
    struct pt_ui ui;
    if (!pt_ui_start(&ui, options->ascii, err))
        return false;
    bool ok = pt_kind_record(&ui, recorder, err);
    stop(&ui, options);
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
