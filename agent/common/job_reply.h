/* Passes the layer's answer to a list of jobs on to the host. */
#ifndef PT_COMMON_JOB_REPLY_H
#define PT_COMMON_JOB_REPLY_H
#include "base/error.h"
#include "wire/records.h"

/* What holds for every job in one process. It owns its texts. */
typedef PT_VEC(struct pt_notice) pt_notices;

/* Leaves out a text that it has already. False when out of memory. */
bool pt_notices_add(pt_notices *notices, enum pt_notice_kind kind, const char *lead,
                    const char *detail);
void pt_notices_free(pt_notices *notices);

struct pt_job_reply {
    /* Set by the caller: */
    const pt_jobs *jobs;
    const pt_notices *notices;                    /* they follow each job record */
    void (*send)(const struct pt_record *record); /* optional, in place of pt_channel_send */

    size_t ended;     /* jobs */
    bool done, again; /* as the layer's done record says */
    struct pt_error failure;
};

void pt_job_reply_take(struct pt_job_reply *reply, const struct pt_record *record);
/* Once it is done: whether every job was. */
bool pt_job_reply_succeeded(const struct pt_job_reply *reply, struct pt_error *err);
#endif
