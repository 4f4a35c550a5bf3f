#include "agent/layer/core/output.h"

#include "agent/layer/core/listener.h"
#include "agent/layer/core/setup.h"
#include "base/clock.h"
#include "wire/rpc.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

static int output = -1;

static bool is_socket(void)
{
    return *pt_setup()->listener;
}

/* The setup is for one process. Without it, an app that is started after a pulled cable does not
 * wait for anybody. */
static int await_connection(void)
{
    const int room = 1 << 20;
    if (!pt_listener_open())
        return -1;
    unlink(pt_platform()->setup_path().text);
    const int connection = pt_listener_accept();
    if (connection < 0)
        pt_listener_close();
    else
        setsockopt(connection, SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    return connection;
}

void pt_output_open(void)
{
    /* Opening a FIFO that nobody reads must fail, not wait. */
    output = is_socket() ? await_connection()
                         : open(pt_setup()->records, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    /* While the app is followed, a stalled reader costs records, and never frames. */
    if (output >= 0)
        fcntl(output, F_SETFL, pt_setup()->live ? O_NONBLOCK : 0);
}

bool pt_output_is_open(void)
{
    return output >= 0;
}

/* Both take a record of up to PIPE_BUF whole, or not at all. */
static bool put(const pt_bytes *packed)
{
    if (!is_socket())
        return pt_write_all(output, packed->items, packed->count);
    ssize_t sent;
    while ((sent = send(output, packed->items, packed->count, MSG_NOSIGNAL)) < 0 && errno == EINTR)
        continue;
    return sent == (ssize_t)packed->count;
}

bool pt_output_send(const struct pt_record *record)
{
    pt_bytes packed = {0};
    const bool sent = output >= 0 && pt_pack_record(&packed, record) && put(&packed);
    PT_VEC_FREE(&packed);
    return sent;
}

bool pt_output_offer(const struct pt_record *record)
{
    int unread;
    return ioctl(output, is_socket() ? TIOCOUTQ : FIONREAD, &unread) == 0 &&
           unread < 4 * PIPE_BUF && pt_output_send(record);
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
