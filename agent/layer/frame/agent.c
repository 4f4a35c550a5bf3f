#include "agent/layer/frame/agent.h"

#include "agent/common/socket.h"
#include "agent/layer/core/listener.h"
#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"
#include "wire/rpc.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

static int connection = -1;
static struct pt_reader reader;
static pt_bytes outgoing;
static bool is_broken;

static int call_socket(void)
{
    struct sockaddr_un address;
    int folder = pt_socket_address(pt_setup()->socket, &address);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) != 0) {
        pt_output_notice(PT_NOTICE_FAILURE, "the app cannot reach passtime's socket %s: %s",
                         pt_setup()->socket, strerror(errno));
        pt_close(&fd);
    }
    pt_close(&folder);
    return fd;
}

/* In a followed app, a full socket drops the call. */
static int await_call_back(void)
{
    const struct pt_record *call = PT_RECORD(HEARTBEAT, .heartbeat = {.calls = true});
    bool called = pt_output_send(call);
    for (int tries = 0; !called && errno == EAGAIN && tries < 100; tries++) {
        poll(NULL, 0, 20);
        called = pt_output_send(call);
    }
    const int fd = called ? pt_listener_accept() : -1;
    if (fd < 0)
        pt_output_notice(PT_NOTICE_FAILURE, "passtime did not connect to the app's held frame");
    return fd;
}

void pt_agent_open(void)
{
    connection = *pt_setup()->listener ? await_call_back() : call_socket();
    is_broken = connection < 0;
}

void pt_agent_add(const struct pt_record *record)
{
    is_broken |= !pt_pack_record(&outgoing, record);
}

void pt_agent_add_packed(const pt_bytes *records)
{
    is_broken |= records->count && !pt_bytes_append(&outgoing, records->items, records->count);
}

void pt_agent_flush(void)
{
    for (size_t sent = 0; !is_broken && sent < outgoing.count;) {
        const ssize_t step =
            send(connection, outgoing.items + sent, outgoing.count - sent, MSG_NOSIGNAL);
        is_broken = step < 0 && errno != EINTR;
        sent += step > 0 ? (size_t)step : 0;
    }
    outgoing.count = 0;
}

bool pt_agent_receive(struct pt_record *out)
{
    struct pt_error unused;
    while (!is_broken) {
        const enum pt_read result = pt_reader_next_record(&reader, out, &unused);
        if (result == PT_READ_MESSAGE && out->type == PT_RECORD_JOBS)
            return true;
        if (result == PT_READ_MESSAGE) {
            is_broken = out->type == PT_RECORD_DONE;
            pt_record_free(out);
            continue;
        }
        uint8_t buffer[16384];
        const ssize_t got = result == PT_READ_ERROR ? 0 : read(connection, buffer, sizeof buffer);
        is_broken = got < 0 ? errno != EINTR
                            : got == 0 || !pt_reader_feed(&reader, buffer, (size_t)got, &unused);
    }
    return false;
}

bool pt_agent_has_news(void)
{
    return is_broken || pt_reader_unfinished(&reader) ||
           poll(&(struct pollfd){connection, POLLIN, 0}, 1, 0) > 0;
}

void pt_agent_close(void)
{
    /* A child of the app may have the descriptor too. */
    if (connection >= 0)
        shutdown(connection, SHUT_RDWR);
    pt_close(&connection);
    is_broken = false;
    pt_reader_free(&reader);
    PT_VEC_FREE(&outgoing);
}
