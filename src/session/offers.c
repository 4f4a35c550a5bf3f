#include "session/offers.h"

#include "session/connection.h"

static void take(void *offers, struct pt_record *record)
{
    if (record->type == PT_RECORD_TRACK && PT_APPEND((pt_offers *)offers, record->as.track))
        record->as.track = (struct pt_track_info){0};
}

bool pt_offers_fetch(pt_offers *offers, const struct pt_settings *settings, struct pt_error *err)
{
    struct pt_connection connection = {0};
    bool ok = pt_connection_open(&connection, settings->device, settings->gpu, err) &&
              pt_connection_call(&connection, "tracks", &pt_target_schema, &settings->target, take,
                                 offers, err);
    pt_connection_close(&connection);
    return ok;
}

void pt_offers_free(pt_offers *offers)
{
    PT_EACH (offer, offers)
        pt_record_free(PT_RECORD(TRACK, .track = *offer));
    PT_VEC_FREE(offers);
}

struct pt_recorder_plan pt_system_plan(const struct pt_settings *settings, const char *path)
{
    return (struct pt_recorder_plan){settings, path, .method = "system",
                                     .schema = &pt_target_schema, .argument = &settings->target};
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
