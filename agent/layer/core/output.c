#include "agent/layer/core/output.h"

#include "agent/layer/core/setup.h"
#include "base/clock.h"
#include "wire/rpc.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>

static int output = -1;

void pt_output_open(void)
{
    /* Opening a FIFO that nobody reads must fail, not wait. */
    output = open(pt_setup()->records, O_WRONLY | O_APPEND | O_NONBLOCK | O_CLOEXEC);
    /* While the app is followed, a stalled reader costs records, and never frames. */
    if (output >= 0 && !pt_setup()->live)
        fcntl(output, F_SETFL, O_APPEND);
}

bool pt_output_is_open(void)
{
    return output >= 0;
}

bool pt_output_write(const pt_bytes *packed)
{
    return output >= 0 && pt_write_all(output, packed->items, packed->count);
}

bool pt_output_send(const struct pt_record *record)
{
    pt_bytes packed = {0};
    const bool sent = output >= 0 && pt_pack_record(&packed, record) && pt_output_write(&packed);
    PT_VEC_FREE(&packed);
    return sent;
}

void pt_output_offer(const struct pt_record *record)
{
    int unread;
    if (ioctl(output, FIONREAD, &unread) == 0 && unread < 4 * PIPE_BUF)
        pt_output_send(record);
}

void pt_output_notice(enum pt_notice_kind kind, const char *format, ...)
{
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    pt_output_send(PT_RECORD(NOTICE, .notice = {kind, text}));
}

void pt_output_heartbeat(void)
{
    static _Atomic uint64_t sent_ns;
    const uint64_t now_ns = pt_now_ns();
    if (now_ns - sent_ns < PT_SECOND / 2)
        return;
    sent_ns = now_ns;
    pt_output_send(PT_RECORD(HEARTBEAT, .heartbeat = {.measuring = true}));
}
