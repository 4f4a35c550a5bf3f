#include "tests/support/scripted_link.h"

#include "link/link.h"

#include <string.h>

static struct {
    const uint8_t *at, *end, *all_end;
} script;

void script_set(const uint8_t *data, size_t size)
{
    script.end = data;
    script.all_end = data + size;
}

bool script_goes_on(void)
{
    return script.end < script.all_end;
}

bool script_finishes(struct pt_session *session, enum pt_task_id task)
{
    while (pt_session_busy(session))
        pt_session_pump(session);
    return pt_session_profile(session)->tasks[task].status.state == PT_TASK_DONE;
}

struct pt_link *__wrap_pt_link_open_local(struct pt_error *err)
{
    const size_t length = sizeof SCRIPT_SEPARATOR - 1;
    const uint8_t *next =
        memmem(script.end, (size_t)(script.all_end - script.end), SCRIPT_SEPARATOR, length);
    script.at = script.end;
    script.end = next ? next + length : script.all_end;
    struct pt_link *link = calloc(1, sizeof *link);
    if (link)
        link->fd = -1;
    else
        pt_error_set(err, "out of memory");
    return link;
}

ssize_t __wrap_pt_link_exchange(struct pt_link *link, void *buffer, size_t size)
{
    size = PT_MIN(PT_MIN(size, 1000), (size_t)(script.end - script.at));
    link->outgoing.count = 0;
    memcpy(buffer, script.at, size);
    script.at += size;
    return size ? (ssize_t)size : -1;
}

void __wrap_pt_link_close(struct pt_link *link, struct pt_error *ending)
{
    if (ending)
        pt_error_set(ending, "the script has ended");
    if (link)
        PT_VEC_FREE(&link->outgoing);
    free(link);
}
