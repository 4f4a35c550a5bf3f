#include "agent/android/adb/mux.h"

#include "agent/android/adb/io.h"
#include "agent/android/adb/packet.h"
#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MOST_STREAMS = 16,
    PINGS = 3, /* within the timeout */
};

struct stream {
    uint32_t ours;   /* 0 in a free slot */
    uint32_t theirs; /* 0 until the device has accepted it */
    int fd;
    bool asked, may_send, owes_okay, ended;
    pt_bytes backlog; /* from the device, for the socket */
};

struct pt_adb_mux {
    pthread_t thread;
    int wire;
    int sockets[2]; /* carries each new socket's descriptor to the thread */
    uint32_t max_payload, timeout_s, last_id;
    atomic_bool ended;
    struct pt_error ending; /* the thread's, until `ended` is set */
    unsigned pings;
    struct stream streams[MOST_STREAMS];
    uint8_t message[PT_ADB_HEADER_BYTES + PT_ADB_MAX_PAYLOAD];
};

static uint8_t *payload_of(struct pt_adb_mux *mux)
{
    return mux->message + PT_ADB_HEADER_BYTES;
}

/* The payload is in place already. */
static bool send_message(struct pt_adb_mux *mux, struct pt_adb_header header)
{
    pt_adb_header_pack(header, payload_of(mux), mux->message);
    return pt_write_all(mux->wire, mux->message, PT_ADB_HEADER_BYTES + header.length);
}

static bool tell(struct pt_adb_mux *mux, const struct stream *stream, enum pt_adb_command command,
                 uint32_t length)
{
    return send_message(mux, (struct pt_adb_header){command, stream->ours, stream->theirs, length});
}

static bool drop(struct pt_adb_mux *mux, struct stream *stream)
{
    bool ok = stream->ended || !stream->theirs || tell(mux, stream, PT_ADB_CLSE, 0);
    close(stream->fd);
    PT_VEC_FREE(&stream->backlog);
    *stream = (struct stream){0};
    return ok;
}

/* A slow reader holds the device back: it gets no OKAY until the backlog is gone. */
static bool pass_on(struct pt_adb_mux *mux, struct stream *stream, const void *data, size_t size)
{
    ssize_t put = size && !stream->backlog.count ? send(stream->fd, data, size, MSG_DONTWAIT) : 0;
    size_t done = put > 0 ? (size_t)put : 0;
    if (done < size &&
        !pt_bytes_append(&stream->backlog, (const uint8_t *)data + done, size - done))
        return PT_FAIL_MEMORY(&mux->ending);
    if (stream->backlog.count)
        return true;
    if (stream->ended)
        return drop(mux, stream);
    bool owed = stream->owes_okay;
    stream->owes_okay = false;
    return !owed || tell(mux, stream, PT_ADB_OKAY, 0);
}

static bool flush_backlog(struct pt_adb_mux *mux, struct stream *stream)
{
    ssize_t put = send(stream->fd, stream->backlog.items, stream->backlog.count, MSG_DONTWAIT);
    if (put < 0)
        return errno == EAGAIN || errno == EINTR || drop(mux, stream);
    pt_bytes_consume(&stream->backlog, (size_t)put);
    return pass_on(mux, stream, NULL, 0);
}

static bool take_for_stream(struct pt_adb_mux *mux, struct stream *stream,
                            struct pt_adb_header header)
{
    static const char refusal[] = "FAIL0006closed";
    const bool opening = !stream->theirs;
    switch (header.command) {
    case PT_ADB_OKAY:
        stream->theirs = header.arg0;
        stream->may_send = header.arg0 != 0;
        return !opening || !header.arg0 || pass_on(mux, stream, "OKAY", 4);
    case PT_ADB_WRTE:
        if (opening || stream->backlog.count > PT_ADB_MAX_PAYLOAD)
            return PT_FAIL(&mux->ending, "the device sent data that was not asked for");
        /* While the reader keeps up, the device prepares its next message as we pass this on. */
        stream->owes_okay = stream->backlog.count;
        return (stream->owes_okay || tell(mux, stream, PT_ADB_OKAY, 0)) &&
               pass_on(mux, stream, payload_of(mux), header.length);
    case PT_ADB_CLSE:
        stream->ended = true;
        return pass_on(mux, stream, refusal, opening ? sizeof refusal - 1 : 0);
    default:
        return true;
    }
}

static bool read_wire(struct pt_adb_mux *mux)
{
    struct pt_adb_header header;
    if (!pt_adb_read_all(mux->wire, mux->message, PT_ADB_HEADER_BYTES) ||
        !pt_adb_header_parse(mux->message, &header, &mux->ending) ||
        !pt_adb_read_all(mux->wire, payload_of(mux), header.length))
        return false;
    mux->pings = 0;
    if (header.command == PT_ADB_CNXN || header.command == PT_ADB_AUTH)
        return PT_FAIL(&mux->ending, "the device has restarted its adbd");
    for (struct stream *stream = mux->streams; stream < mux->streams + MOST_STREAMS; stream++)
        if (stream->asked && !stream->ended && stream->ours == header.arg1)
            return take_for_stream(mux, stream, header);
    /* Its reader gave up before the device had accepted it. */
    return header.command != PT_ADB_OKAY ||
           send_message(mux, (struct pt_adb_header){PT_ADB_CLSE, header.arg1, header.arg0, 0});
}

/* The request is four hexadecimal digits of length, and the service. */
static bool ask(struct pt_adb_mux *mux, struct stream *stream)
{
    char digits[5] = "";
    bool ok = pt_adb_read_all(stream->fd, digits, 4);
    uint32_t length = (uint32_t)strtoul(digits, NULL, 16);
    if (!ok || length >= mux->max_payload || !pt_adb_read_all(stream->fd, payload_of(mux), length))
        return drop(mux, stream);
    payload_of(mux)[length] = '\0';
    stream->asked = true;
    return tell(mux, stream, PT_ADB_OPEN, length + 1);
}

static bool serve_socket(struct pt_adb_mux *mux, struct stream *stream, short events)
{
    if (!stream->asked)
        return ask(mux, stream);
    if (events & POLLOUT)
        return flush_backlog(mux, stream);
    if (!stream->may_send || stream->ended)
        return drop(mux, stream); /* nothing but a hang-up wakes it then */
    ssize_t got = recv(stream->fd, payload_of(mux), mux->max_payload, MSG_DONTWAIT);
    if (got <= 0)
        return (got < 0 && errno == EAGAIN) || drop(mux, stream);
    stream->may_send = false;
    return tell(mux, stream, PT_ADB_WRTE, (uint32_t)got);
}

/* False once the owner has stopped us. */
static bool add_stream(struct pt_adb_mux *mux)
{
    int fd;
    if (!pt_adb_read_all(mux->sockets[0], &fd, sizeof fd))
        return false;
    struct stream *stream = mux->streams;
    while (stream < mux->streams + MOST_STREAMS && stream->ours)
        stream++;
    if (stream < mux->streams + MOST_STREAMS)
        *stream = (struct stream){++mux->last_id, .fd = fd};
    else
        close(fd);
    return true;
}

/* ADB has no ping, but a device refuses a service that it does not know. */
static bool ping(struct pt_adb_mux *mux)
{
    static const char service[] = "passtime-ping:";
    if (++mux->pings >= PINGS)
        return PT_FAIL(&mux->ending, "the device was silent for %u s", mux->timeout_s);
    memcpy(payload_of(mux), service, sizeof service);
    return tell(mux, &(struct stream){.ours = ++mux->last_id}, PT_ADB_OPEN, sizeof service);
}

static bool step(struct pt_adb_mux *mux, uint64_t *heard_ns)
{
    struct pollfd sources[MOST_STREAMS + 2] = {[MOST_STREAMS] = {mux->wire, POLLIN, 0},
                                               {mux->sockets[0], POLLIN, 0}};
    for (size_t i = 0; i < MOST_STREAMS; i++) {
        const struct stream *stream = &mux->streams[i];
        bool reads = !stream->asked || (stream->may_send && !stream->ended);
        sources[i] = (struct pollfd){
            stream->ours ? stream->fd : -1,
            (short)((reads ? POLLIN : 0) | (stream->backlog.count ? POLLOUT : 0)), 0};
    }
    const uint64_t gap_ns = mux->timeout_s * PT_SECOND / PINGS;
    poll(sources, PT_COUNT(sources), (int)(gap_ns / PT_MS) + 1);
    bool ok = true;
    for (size_t i = 0; ok && i < MOST_STREAMS; i++)
        ok = !sources[i].revents || serve_socket(mux, &mux->streams[i], sources[i].revents);
    if (ok && (sources[MOST_STREAMS].revents || pt_now_ns() - *heard_ns > gap_ns)) {
        ok = sources[MOST_STREAMS].revents ? read_wire(mux) : ping(mux);
        *heard_ns = pt_now_ns();
    }
    return ok && (!sources[MOST_STREAMS + 1].revents || add_stream(mux));
}

static void *run(void *context)
{
    struct pt_adb_mux *mux = context;
    for (uint64_t heard_ns = pt_now_ns(); step(mux, &heard_ns);)
        continue;
    atomic_store(&mux->ended, true);
    for (struct stream *stream = mux->streams; stream < mux->streams + MOST_STREAMS; stream++)
        if (stream->ours)
            drop(mux, stream);
    close(mux->wire);
    for (int fd; pt_adb_read_all(mux->sockets[0], &fd, sizeof fd);)
        close(fd);
    return NULL;
}

struct pt_adb_mux *pt_adb_mux_start(int wire, uint32_t max_payload, struct pt_error *err)
{
    const struct timeval limit = {.tv_sec = pt_adb_patience.timeout_s};
    setsockopt(wire, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    setsockopt(wire, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    struct pt_adb_mux *mux = calloc(1, sizeof *mux);
    if ((mux || PT_FAIL_MEMORY(err)) && pt_socket_pair(mux->sockets, err)) {
        mux->wire = wire;
        mux->max_payload = max_payload;
        mux->timeout_s = pt_adb_patience.timeout_s;
        pt_error_set(&mux->ending, "the device was unplugged, or has closed the connection");
        if (pthread_create(&mux->thread, NULL, run, mux) == 0)
            return mux;
        pt_error_set(err, "cannot start a thread");
        close(mux->sockets[0]);
        close(mux->sockets[1]);
    }
    close(wire);
    free(mux);
    return NULL;
}

int pt_adb_mux_socket(const struct pt_adb_mux *mux, struct pt_error *err)
{
    int ends[2];
    if (!pt_socket_pair(ends, err))
        return -1;
    if (!pt_write_all(mux->sockets[1], &ends[1], sizeof ends[1]))
        close(ends[1]);
    return ends[0];
}

const char *pt_adb_mux_ending(const struct pt_adb_mux *mux)
{
    return atomic_load(&mux->ended) ? mux->ending.message : NULL;
}

void pt_adb_mux_stop(struct pt_adb_mux *mux)
{
    if (!mux)
        return;
    close(mux->sockets[1]);
    pthread_join(mux->thread, NULL);
    close(mux->sockets[0]);
    free(mux);
}
