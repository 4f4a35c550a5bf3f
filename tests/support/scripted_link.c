#include "tests/support/scripted_link.h"

#include "device/link.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_WAITS = 4
};

/* The script until one is set. */
static const uint8_t silence[1];

static struct {
    const uint8_t *at, *end, *all_end;
    size_t piece_bytes;
    unsigned waits;
} script = {silence, silence, .all_end = silence};

void script_set(const uint8_t *data, size_t size)
{
    script.piece_bytes = 1000;
    script.end = data;
    script.all_end = data + size;
}

void script_trickle(void)
{
    script.piece_bytes = 1;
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
        link->fd = open("/dev/null", O_RDWR | O_CLOEXEC); /* so that poll never waits */
    else
        pt_error_set(err, "out of memory");
    return link;
}

ssize_t __wrap_pt_link_exchange(struct pt_link *link, void *buffer, size_t size)
{
    const size_t left = (size_t)(script.end - script.at);
    size = PT_MIN(PT_MIN(size, script.piece_bytes), left);
    /* What follows a result of nil answers the next request, so it waits a little for that. */
    if (!link->outgoing.count && script.waits > 0) {
        script.waits--;
        return 0;
    }
    const uint8_t *result = memmem(script.at, size, "\xc0\xc0", 2);
    size = result ? (size_t)(result + 2 - script.at) : size;
    script.waits = result ? MOST_WAITS : 0;
    link->outgoing.count = 0;
    memcpy(buffer, script.at, size);
    script.at += size;
    return size ? (ssize_t)size : -1;
}

void __wrap_pt_link_close(struct pt_link *link, struct pt_error *ending)
{
    if (ending)
        pt_error_set(ending, "the script has ended");
    if (link) {
        PT_VEC_FREE(&link->outgoing);
        close(link->fd);
    }
    free(link);
}
