#include "tasks/system.h"

#include "device/runner.h"

static void take(void *available, struct pt_record *record)
{
    if (record->type == PT_RECORD_TRACK &&
        PT_APPEND((pt_available_tracks *)available, record->as.track))
        record->as.track = (struct pt_track_info){0};
}

bool pt_available_tracks_fetch(pt_available_tracks *available, const struct pt_settings *settings,
                               struct pt_error *err)
{
    const struct pt_call call = {"tracks", &pt_target_schema, &settings->target, take,
                                 .context = available};
    struct pt_runner runner = {0};
    bool ok = pt_runner_open(&runner, settings->device, settings->gpu, err) &&
              pt_runner_call(&runner, call, err);
    pt_runner_free(&runner);
    return ok;
}

void pt_available_tracks_free(pt_available_tracks *available)
{
    PT_EACH (track, available)
        pt_record_free(PT_RECORD(TRACK, .track = *track));
    PT_VEC_FREE(available);
}

bool pt_system_is_waiting(const struct pt_trace_recorder *recorder)
{
    const struct pt_session *session = pt_recorder_session(recorder);
    return pt_session_profile(session)->settings.target.manual &&
           !pt_session_triggers(session).pending;
}

void pt_system_toggle(struct pt_trace_recorder *recorder)
{
    if (pt_system_is_waiting(recorder))
        pt_recorder_trigger(recorder);
    else if (pt_recorder_state(recorder) == PT_RECORDER_RUNNING)
        pt_recorder_stop(recorder);
}
