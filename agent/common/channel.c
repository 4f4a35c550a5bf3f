#include "agent/common/channel.h"

#include "base/clock.h"
#include "base/signals.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    HEARTBEATS = 4, /* within the patience */
    OWN_SOURCES = 4,
    MOST_WAITING_BYTES = 1 << 20,
    MOST_UNSENT_BYTES = 64 << 20,
};

static struct pt_reader reader;
static pt_bytes outgoing, waiting;
static size_t sent_bytes; /* of `outgoing` */
static bool stalled;
static struct pt_background background;
static uint32_t current_id;
static bool serving, cancelled, not_held, triggered, finishing, ending, silent;
static struct pt_error fault;
static void (*listener)(void *context, const struct pt_message *notification);
static void *listener_context;
static uint32_t patience_s;
static uint64_t heartbeat_due_ns;
static unsigned unanswered, calls;
static int lifeline = -1;

/* O_NONBLOCK would also reach the other programs that share the stream, as under an old adbd. */
static ssize_t write_without_waiting(const uint8_t *data, size_t size)
{
    const ssize_t put = send(STDOUT_FILENO, data, size, MSG_DONTWAIT);
    if (put >= 0 || errno != ENOTSOCK)
        return put;
    if (poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) > 0)
        return write(STDOUT_FILENO, data, PT_MIN(size, PIPE_BUF));
    errno = EAGAIN;
    return -1;
}

/* Waits for a host that reads. For one that has stopped reading, as after Ctrl-Z, the records are
 * kept, so that the work can end and the GPU be given up. False if the host has gone. */
static bool flush(void)
{
    for (uint32_t waited_s = 0; sent_bytes < outgoing.count;) {
        const size_t left = outgoing.count - sent_bytes;
        const ssize_t put = write_without_waiting(outgoing.items + sent_bytes, left);
        if (put < 0 && errno != EAGAIN)
            return false;
        if (put > 0) {
            sent_bytes += (size_t)put;
            stalled = false;
            waited_s = 0;
        } else if (stalled && left < MOST_UNSENT_BYTES) {
            return true;
        } else if (poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 1000) == 0) {
            stalled = true;
            if (patience_s && ++waited_s > patience_s)
                return false;
        }
    }
    outgoing.count = sent_bytes = 0;
    return true;
}

static void send_packed(bool packed)
{
    if (packed && !silent && flush())
        return;
    ending = true;
    outgoing.count = sent_bytes = 0;
}

void pt_channel_send(const struct pt_record *record)
{
    if (serving || record->type == PT_RECORD_HEARTBEAT || record->type == PT_RECORD_INPUT ||
        (record->type == PT_RECORD_PROGRESS && record->as.progress.stopping))
        send_packed(pt_pack_record(&outgoing, record));
    else if (record->type != PT_RECORD_PROGRESS && waiting.count < MOST_WAITING_BYTES)
        pt_pack_record(&waiting, record);
}

void pt_channel_send_packed(const pt_bytes *records)
{
    if (records->count)
        send_packed(pt_bytes_append(&outgoing, records->items, records->count));
}

void pt_channel_progress(const char *text, uint32_t done, uint32_t total)
{
    pt_channel_send(PT_RECORD(PROGRESS, .progress = {(char *)text, done, .total = total}));
}

void pt_channel_announce(const char *text)
{
    pt_channel_send(PT_RECORD(LOG, .log.text = (char *)text));
    pt_channel_send(PT_RECORD(PROGRESS, .progress = {(char *)text, .announce = true}));
}

void pt_channel_answer(const struct pt_schema *schema, const void *result)
{
    send_packed(pt_pack_result(&outgoing, current_id, schema, result));
}

void pt_channel_refuse(const struct pt_error *err)
{
    struct pt_refusal refusal = {cancelled ? "" : (char *)err->message, cancelled, not_held};
    send_packed(pt_pack_refusal(&outgoing, current_id, &refusal));
}

void pt_channel_mark_not_held(void)
{
    not_held = true;
}

void pt_channel_set_background(struct pt_background chosen)
{
    background = chosen;
}

static void expect_host(void)
{
    heartbeat_due_ns = pt_now_ns() + patience_s * PT_SECOND / HEARTBEATS;
}

void pt_channel_set_patience(uint32_t seconds)
{
    patience_s = seconds;
    expect_host();
}

/* sshd can take hours to notice a pulled cable, and we would hold the GPU and the app meanwhile.
 * Heartbeats are counted, not timed, so that our own long steps are never held against the host.
 * Returns the timeout, cut short to the next heartbeat. */
static int keep_in_touch(int timeout_ms)
{
    if (!patience_s)
        return timeout_ms;
    if (pt_now_ns() >= heartbeat_due_ns) {
        ending |= ++unanswered >= HEARTBEATS;
        pt_channel_send(PT_RECORD(HEARTBEAT, .heartbeat = {0}));
        expect_host();
    }
    const int due_ms = ending ? 0 : pt_ms_until(heartbeat_due_ns);
    return timeout_ms < 0 ? due_ms : PT_MIN(timeout_ms, due_ms);
}

unsigned pt_channel_call_host(void)
{
    pt_channel_send(PT_RECORD(HEARTBEAT, .heartbeat = {0}));
    return calls++;
}

bool pt_channel_await_host(struct pt_error *err)
{
    while (calls)
        if (!pt_channel_wait(NULL, 0, -1, err))
            return false;
    return true;
}

void pt_channel_fall_silent(void)
{
    silent = ending = true;
}

void pt_channel_end_with(int fd)
{
    lifeline = fd;
}

static void await(struct pollfd *sources, size_t count, int timeout_ms)
{
    struct pollfd all[OWN_SOURCES + 2 * PT_MAX_SOURCES] = {
        {STDIN_FILENO, POLLIN, 0},
        {pt_signals_fd(), POLLIN, 0},
        {lifeline, POLLIN, 0},
        {outgoing.count ? STDOUT_FILENO : -1, POLLOUT, 0}};
    for (size_t i = 0; i < count; i++)
        all[OWN_SOURCES + i] = (struct pollfd){sources[i].fd, sources[i].events, 0};
    struct pollfd *others = &all[OWN_SOURCES + count];
    for (size_t i = 0; i < PT_MAX_SOURCES; i++)
        others[i].fd = -1;
    if (background.list)
        background.list(background.context, others);
    poll(all, (nfds_t)(OWN_SOURCES + count + PT_MAX_SOURCES), keep_in_touch(timeout_ms));
    for (size_t i = 0; i < count; i++)
        sources[i] = all[OWN_SOURCES + i];
    ending |= pt_signals_take() != 0 || all[2].revents;
    if (all[3].revents)
        send_packed(true);
    if (all[0].revents) {
        uint8_t buffer[2 * PT_DATA_BYTES];
        unanswered = calls = 0;
        expect_host();
        ssize_t got = read(STDIN_FILENO, buffer, sizeof buffer);
        ending |= got <= 0 || !pt_reader_feed(&reader, buffer, (size_t)got, &fault);
    }
    if (background.attend)
        background.attend(background.context);
}

/* Deals with notifications, up to the next request. */
static bool read_request(struct pt_message *request)
{
    enum pt_read result;
    while ((result = pt_reader_next(&reader, request, &fault)) == PT_READ_MESSAGE) {
        struct pt_cancel cancel;
        struct pt_error unused;
        if (request->type == PT_REQUEST)
            return true;
        if (request->type != PT_NOTIFICATION)
            continue;
        triggered |= pt_msgpack_is(request->method, "trigger");
        finishing |= pt_msgpack_is(request->method, "finish");
        if (pt_msgpack_is(request->method, "cancel") &&
            pt_schema_unpack(&pt_cancel_schema, request->body, &cancel, &unused))
            cancelled |= cancel.id == current_id;
        else if (listener)
            listener(listener_context, request);
        if (background.take)
            background.take(background.context, request);
    }
    ending |= result == PT_READ_ERROR;
    return false;
}

bool pt_channel_was_triggered(void)
{
    return triggered;
}

bool pt_channel_is_finishing(void)
{
    return finishing;
}

void pt_channel_listen(void (*listen)(void *context, const struct pt_message *notification),
                       void *context)
{
    listener = listen;
    listener_context = context;
}

bool pt_channel_next(struct pt_message *request, uint64_t (*on_idle)(uint64_t idle_ns),
                     struct pt_error *err)
{
    const uint64_t since_ns = pt_now_ns();
    serving = false;
    for (uint64_t due_ns = 0; !ending && !read_request(request) && !ending;) {
        const uint64_t idle_ns = pt_now_ns() - since_ns;
        if (idle_ns >= due_ns)
            due_ns = on_idle(idle_ns);
        else
            await(NULL, 0, (int)PT_MIN((due_ns - idle_ns) / PT_MS + 1, INT_MAX));
    }
    if (ending) {
        *err = fault;
        pt_reader_free(&reader);
        PT_VEC_FREE(&waiting);
        return false;
    }
    current_id = request->id;
    serving = true;
    cancelled = not_held = triggered = finishing = false;
    pt_channel_send_packed(&waiting);
    waiting.count = 0;
    return true;
}

/* One that comes between requests is left for pt_channel_next. */
static void refuse_requests(void)
{
    struct pt_message request;
    struct pt_refusal busy = {.message = "the agent is busy; wait for its answer, or cancel"};
    while (serving && !ending && read_request(&request))
        send_packed(pt_pack_refusal(&outgoing, request.id, &busy));
}

static bool must_give_up(void)
{
    return (serving && cancelled) || ending;
}

bool pt_channel_wait(struct pollfd *sources, size_t count, int timeout_ms, struct pt_error *err)
{
    refuse_requests(); /* a cancel may have come in with its request */
    await(sources, count, must_give_up() ? 0 : timeout_ms);
    refuse_requests();
    return !must_give_up() || PT_FAIL(err, "passtime-agent was told to end");
}

bool pt_channel_drain(struct pt_error *err)
{
    do {
        if (!pt_channel_wait(NULL, 0, outgoing.count ? -1 : 0, err))
            return false;
    } while (outgoing.count);
    return true;
}
