#include "agent/common/relay.h"

#include "agent/common/channel.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_NOTICES = 32
};

bool pt_notices_add(pt_notices *notices, enum pt_notice_kind kind, const char *lead,
                    const char *detail)
{
    char text[1024];
    snprintf(text, sizeof text, "%s%s", lead, detail);
    PT_EACH (notice, notices)
        if (strcmp(notice->text, text) == 0)
            return true;
    if (notices->count >= (kind == PT_NOTICE_INFO ? MOST_NOTICES / 2 : MOST_NOTICES))
        return true;
    struct pt_notice notice = {kind, strdup(text)};
    if (notice.text && PT_APPEND(notices, notice))
        return true;
    free(notice.text);
    return false;
}

void pt_notices_free(pt_notices *notices)
{
    PT_EACH (notice, notices)
        free(notice->text);
    PT_VEC_FREE(notices);
}

static void begin_job(struct pt_relay *relay, const struct pt_record *record)
{
    pt_channel_progress(record->as.job.pilot ? "pilot replay" : "replay", (uint32_t)relay->ended,
                        (uint32_t)relay->jobs->count);
    pt_channel_send(record);
    PT_EACH (notice, relay->notices)
        pt_channel_send(PT_RECORD(NOTICE, .notice = *notice));
    relay->begun++;
}

void pt_relay_take(struct pt_relay *relay, const struct pt_record *record)
{
    if (relay->done || record->type == PT_RECORD_PULSE || record->type == PT_RECORD_HELD)
        return;
    if (record->type == PT_RECORD_DONE) {
        relay->done = true;
        relay->again = record->as.done.again;
    } else if (record->type == PT_RECORD_JOB) {
        begin_job(relay, record);
    } else if (record->type == PT_RECORD_NOTICE && record->as.notice.kind == PT_NOTICE_FAILURE) {
        if (!*relay->failure.message)
            pt_error_set(&relay->failure, "%s", record->as.notice.text);
    } else {
        relay->ended += record->type == PT_RECORD_REPLAY_END;
        pt_channel_send(record);
    }
}

bool pt_relay_judge(const struct pt_relay *relay, struct pt_error *err)
{
    if (*relay->failure.message)
        return PT_FAIL(err, "%s", relay->failure.message);
    return relay->ended == relay->jobs->count ||
           PT_FAIL(err, "the layer did %zu of %zu jobs, and gave no reason", relay->ended,
                   relay->jobs->count);
}
