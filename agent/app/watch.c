#include "agent/app/watch.h"

#include "base/process.h"

const struct pt_site *pt_site;

struct pt_watch pt_watch_of(void *context, void (*on_record)(void *, const struct pt_record *))
{
    return (struct pt_watch){context, on_record, .also = -1,
                             .output = {.fd = -1, .context = context}, .frame = PT_NO_HELD_FRAME};
}

bool pt_watch_step(struct pt_watch *watch, struct pt_error *err)
{
    return pt_site->step(watch, watch->wait_ms ? watch->wait_ms : 500, err) &&
           (!*watch->fault.message || PT_FAIL(err, "%s", watch->fault.message));
}

void pt_watch_describe_end(const struct pt_watch *watch, struct pt_error *err)
{
    if (*watch->ending.message)
        pt_error_append(err, "%s", watch->ending.message);
    else
        pt_process_describe_end(watch->status, err);
}

void pt_watch_stop(struct pt_watch *watch)
{
    pt_site->stop(watch);
}
