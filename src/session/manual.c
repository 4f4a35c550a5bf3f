/* Manual start: the app runs until the user has taken all the frames wanted. None is measured
 * before that, since the app would disturb it. */
#include "session/parts.h"

#include <string.h>

/* A trigger waits until the app runs, and the end until every trigger has been answered. */
static void catch_up(struct pt_session *session)
{
    struct pt_manual *manual = &session->manual;
    if (!manual->listening || !session->connection.asking)
        return;
    for (; manual->sent < manual->asked; manual->sent++)
        pt_connection_notify(&session->connection, "trigger", NULL, NULL);
    if (manual->finishing && !manual->finished &&
        manual->captured + manual->missed >= manual->asked) {
        pt_connection_notify(&session->connection, "finish", NULL, NULL);
        manual->finished = true;
    }
}

bool pt_manual_take(struct pt_session *session, struct pt_record *record)
{
    struct pt_manual *manual = &session->manual;
    struct pt_error unused;
    bool taken = false;
    if (record->type == PT_RECORD_PROGRESS) {
        manual->listening |= !record->as.progress.announce;
    } else if (record->type == PT_RECORD_CAPTURE && manual->captured++ > 0) {
        taken = PT_APPEND(&manual->later, record->as.capture);
    } else if (record->type == PT_RECORD_NOTICE) {
        manual->missed++;
        pt_journal_add(&session->journal, PT_RECORD(LOG, .log.text = record->as.notice.text),
                       &unused);
        pt_session_announce(session, record->as.notice.text);
        pt_record_free(record);
        taken = true;
    }
    catch_up(session);
    return taken;
}

void pt_manual_free(struct pt_manual *manual)
{
    PT_EACH (capture, &manual->later)
        pt_record_free(PT_RECORD(CAPTURE, .capture = *capture));
    PT_VEC_FREE(&manual->later);
}

bool pt_session_awaits_trigger(const struct pt_session *session)
{
    const struct pt_profile *profile = session->journal.profile;
    return session->running && profile->current == PT_TASK_CAPTURE &&
           profile->settings.target.manual && session->number == 1;
}

struct pt_triggers pt_session_triggers(const struct pt_session *session)
{
    const struct pt_manual *manual = &session->manual;
    uint32_t answered = manual->captured + manual->missed;
    return (struct pt_triggers){manual->captured, manual->missed,
                                manual->asked - PT_MIN(answered, manual->asked),
                                (uint32_t)manual->later.count, manual->finishing};
}

void pt_session_trigger(struct pt_session *session)
{
    session->manual.asked += pt_session_awaits_trigger(session) && !session->manual.finishing;
    catch_up(session);
}

void pt_session_stop_app(struct pt_session *session)
{
    struct pt_manual *manual = &session->manual;
    if (!pt_session_awaits_trigger(session))
        return;
    if (manual->finishing || !manual->asked)
        pt_session_cancel(session, PT_TASK_CAPTURE);
    manual->finishing = true;
    catch_up(session);
}
