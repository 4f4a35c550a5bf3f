#include "agent/common/job_reply.h"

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

static void pass_on(const struct pt_job_reply *reply, const struct pt_record *record)
{
    (reply->send ? reply->send : pt_channel_send)(record);
}

static void begin_job(const struct pt_job_reply *reply, const struct pt_record *record)
{
    pt_channel_progress(record->as.job.pilot ? "pilot replay" : "replay", (uint32_t)reply->ended,
                        (uint32_t)reply->jobs->count);
    pass_on(reply, record);
    PT_EACH (notice, reply->notices)
        pass_on(reply, PT_RECORD(NOTICE, .notice = *notice));
}

void pt_job_reply_take(struct pt_job_reply *reply, const struct pt_record *record)
{
    if (reply->done || record->type == PT_RECORD_HEARTBEAT || record->type == PT_RECORD_HELD)
        return;
    if (record->type == PT_RECORD_DONE) {
        reply->done = true;
        reply->again = record->as.done.again;
    } else if (record->type == PT_RECORD_JOB) {
        begin_job(reply, record);
    } else if (record->type == PT_RECORD_NOTICE && record->as.notice.kind == PT_NOTICE_FAILURE) {
        if (!*reply->failure.message)
            pt_error_set(&reply->failure, "%s", record->as.notice.text);
    } else {
        reply->ended += record->type == PT_RECORD_REPLAY_END;
        pass_on(reply, record);
    }
}

bool pt_job_reply_succeeded(const struct pt_job_reply *reply, struct pt_error *err)
{
    if (*reply->failure.message)
        return PT_FAIL(err, "%s", reply->failure.message);
    return reply->ended == reply->jobs->count ||
           PT_FAIL(err, "the layer did %zu of %zu jobs, and gave no reason", reply->ended,
                   reply->jobs->count);
}
