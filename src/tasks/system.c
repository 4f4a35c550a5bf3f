#include "tasks/system.h"

#include "device/runner.h"

static void take(void *offers, struct pt_record *record)
{
    if (record->type == PT_RECORD_TRACK && PT_APPEND((pt_offers *)offers, record->as.track))
        record->as.track = (struct pt_track_info){0};
}

bool pt_offers_fetch(pt_offers *offers, const struct pt_settings *settings, struct pt_error *err)
{
    const struct pt_call call = {"tracks", &pt_target_schema, &settings->target, take,
                                 .context = offers};
    struct pt_runner runner = {0};
    bool ok = pt_runner_open(&runner, settings->device, settings->gpu, err) &&
              pt_runner_call(&runner, call, err);
    pt_runner_free(&runner);
    return ok;
}

void pt_offers_free(pt_offers *offers)
{
    PT_EACH (offer, offers)
        pt_record_free(PT_RECORD(TRACK, .track = *offer));
    PT_VEC_FREE(offers);
}

bool pt_system_is_waiting(const struct pt_recorder *recorder)
{
    const struct pt_session *session = pt_recorder_session(recorder);
    return pt_session_profile(session)->settings.target.manual &&
           !pt_session_triggers(session).pending;
}

void pt_system_toggle(struct pt_recorder *recorder)
{
    if (pt_system_is_waiting(recorder))
        pt_recorder_trigger(recorder);
    else if (pt_recorder_state(recorder) == PT_RECORDER_RUNNING)
        pt_recorder_stop(recorder);
}
