#include "tui/home/kinds.h"

#include "tui/frame/frame.h"
#include "tui/live/live.h"
#include "tui/system/screens.h"

static const struct {
    bool (*show)(struct pt_ui *ui, struct pt_session *session, struct pt_error *err);
    bool (*record)(struct pt_ui *ui, struct pt_trace_recorder *recorder, struct pt_error *err);
} screens[] = {
    [PT_KIND_FRAME] = {pt_frame_run, NULL},
    [PT_KIND_LIVE] = {pt_live_show, pt_live_record},
    [PT_KIND_SYSTEM] = {pt_system_show, pt_system_record},
};

bool pt_kind_show(struct pt_ui *ui, struct pt_session *session, struct pt_error *err)
{
    const enum pt_profile_kind kind = pt_session_profile(session)->settings.kind;
    return screens[kind].show(ui, session, err);
}

bool pt_kind_record(struct pt_ui *ui, struct pt_trace_recorder *recorder, struct pt_error *err)
{
    const enum pt_profile_kind kind =
        pt_session_profile(pt_recorder_session(recorder))->settings.kind;
    return screens[kind].record(ui, recorder, err);
}
