#include "device/connection.h"

#include "base/clock.h"
#include "base/signals.h"
#include "config/device.h"
#include "config/history.h"
#include "device/pixels.h"
#include "device/prompts.h"
#include "device/remote.h"
#include "model/text.h"

#include <pwd.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

enum {
    HOLD_S = 300,
    PHONE_HOLD_S = 30, /* a held app answers no touch, and Android then offers to close it */
    HELLO_ID = 1,
};

static struct pt_link *log_in(const struct pt_device_config *device, struct pt_error *err)
{
    const struct pt_route route = pt_config_route(device->address);
    const struct pt_remote remote = {.host = *route.host ? route.host : NULL,
                                     .ssh = device->ssh,
                                     .ssh_options = &device->ssh_options,
                                     .serial = route.serial,
                                     .adb = device->adb,
                                     .agent = device->agent,
                                     .protocol = PT_PROTOCOL_VERSION,
                                     .timeout_s = device->link_timeout_s,
                                     .say = pt_prompts_allowed() ? pt_prompts_say : NULL};
    pt_prompts_begin(route.serial ? device->address : route.host);
    struct pt_link *link = pt_link_open_remote(&remote, err);
    pt_prompts_end(link != NULL);
    if (!link)
        pt_error_prefix(err, "cannot use %s", device->address);
    else if (pt_prompts_allowed())
        pt_history_add_device(device->name);
    return link;
}

static bool greet(struct pt_connection *connection, const struct pt_device_config *device,
                  enum pt_queue_role role)
{
    struct utsname here;
    uname(&here);
    const struct passwd *user = getpwuid(getuid());
    struct pt_path who = pt_path_of("%s@%s", user ? user->pw_name : "", here.nodename);
    struct pt_hello hello = {PT_PROTOCOL_VERSION,
                             PACKAGE_VERSION,
                             .who = who.text,
                             .gpu = connection->gpu,
                             .env = device->env,
                             .gfxreconstruct = (char *)device->gfxreconstruct,
                             .renderdoc = (char *)device->renderdoc,
                             .angle = (char *)device->angle,
                             .cache_limit_bytes = device->cache_limit_bytes,
                             .patience_s = connection->remote ? device->link_timeout_s : 0,
                             .stop_s = device->stop_timeout_s,
                             .gives_input = pt_stdin_is_given(),
                             .queue_role = role};
    return pt_pack_request(&connection->link->outgoing, HELLO_ID, "hello", &pt_hello_schema,
                           &hello);
}

bool pt_connection_open(struct pt_connection *connection, const char *name, const char *gpu,
                        enum pt_queue_role role, struct pt_error *err)
{
    struct pt_device_config device;
    if (!pt_config_device(name ? name : "", &device, err))
        return false;
    *connection = (struct pt_connection){.remote = strcmp(device.address, "local") != 0,
                                         .id = HELLO_ID,
                                         .hold_timeout_s = device.hold_timeout_s};
    snprintf(connection->address, sizeof connection->address, "%s", device.address);
    snprintf(connection->gpu, sizeof connection->gpu, "%s", gpu && *gpu ? gpu : device.gpu);
    connection->link = connection->remote ? log_in(&device, err) : pt_link_open_local(err);
    if (connection->link && (greet(connection, &device, role) || PT_FAIL_MEMORY(err)))
        return true;
    pt_connection_close(connection);
    return false;
}

/* Whether it says that the agent waits for the app to end. Its news is told here, since the view or
 * the request may be over. */
static bool take_stopping(struct pt_connection *connection, struct pt_record *record)
{
    struct pt_progress *progress = &record->as.progress;
    if (record->type != PT_RECORD_PROGRESS || !progress->stopping)
        return false;
    if (progress->announce)
        pt_prompts_tell(progress->text);
    connection->stops_slowly |= progress->announce;
    progress->announce = false;
    return true;
}

static bool read_last_words(struct pt_connection *connection)
{
    struct pt_error unused;
    struct pt_record record;
    bool stopping = false;
    for (struct pt_message message;
         pt_reader_next(&connection->reader, &message, &unused) == PT_READ_MESSAGE;) {
        if (message.type != PT_NOTIFICATION || !pt_record_unpack(&message, &record, &unused))
            continue;
        stopping |= take_stopping(connection, &record);
        pt_record_free(&record);
    }
    return stopping;
}

/* An app may take long to save. Once it is known to, a signal ends our wait, and the agent
 * goes on alone. False then. */
static bool await_stop(struct pt_connection *connection)
{
    struct pt_link *link = connection->link;
    struct pt_error unused;
    bool stopping = false;
    pt_link_hang_up(link);
    if (connection->stops_slowly && connection->asking)
        return false;
    for (uint64_t heard_ns = pt_now_ns(); pt_now_ns() - heard_ns < link->closing_s * PT_SECOND;) {
        uint8_t buffer[PT_DATA_BYTES];
        struct pollfd sources[] = {pt_link_poll(link),
                                   {stopping ? pt_signals_fd() : -1, POLLIN, 0}};
        poll(sources, PT_COUNT(sources), 500);
        if (sources[1].revents && pt_signals_take())
            return false;
        const ssize_t got = pt_link_exchange(link, buffer, sizeof buffer);
        if (got < 0 || !pt_reader_feed(&connection->reader, buffer, (size_t)got, &unused))
            return true;
        if (read_last_words(connection)) {
            stopping = true;
            heard_ns = pt_now_ns();
        }
    }
    link->closing_s = 0;
    return true;
}

static void close_telling(struct pt_connection *connection, struct pt_error *ending)
{
    if (!connection->link || await_stop(connection) || ending)
        pt_link_close(connection->link, ending);
    else
        pt_link_leave(connection->link);
    pt_stdin_forget(&connection->input);
    pt_reader_free(&connection->reader);
    pt_record_free(PT_RECORD(MACHINE, .machine = connection->machine));
    *connection = (struct pt_connection){0};
}

void pt_connection_close(struct pt_connection *connection)
{
    close_telling(connection, NULL);
}

bool pt_connection_ask(struct pt_connection *connection, const char *method,
                       const struct pt_schema *schema, const void *argument, struct pt_error *err)
{
    connection->asking =
        pt_pack_request(&connection->link->outgoing, ++connection->id, method, schema, argument);
    return connection->asking || PT_FAIL_MEMORY(err);
}

void pt_connection_notify(struct pt_connection *connection, const char *method,
                          const struct pt_schema *schema, const void *argument)
{
    pt_pack_notification(&connection->link->outgoing, method, schema, argument);
    connection->spoke_ns = pt_now_ns();
}

void pt_connection_cancel(struct pt_connection *connection)
{
    pt_connection_notify(connection, "cancel", &pt_cancel_schema,
                         &(struct pt_cancel){connection->id});
}

struct pollfd pt_connection_poll(const struct pt_connection *connection)
{
    return connection->link ? pt_link_poll(connection->link) : (struct pollfd){.fd = -1};
}

static bool take_response(struct pt_connection *connection, const struct pt_message *message,
                          struct pt_event *event)
{
    struct pt_refusal refusal;
    if (!pt_schema_unpack(&pt_refusal_schema, message->error, &refusal, &event->why))
        return false;
    pt_error_set(&event->why, "%s", refusal.message);
    event->not_held = refusal.not_held;
    event->kind = !message->error     ? PT_EVENT_DONE
                  : refusal.cancelled ? PT_EVENT_CANCELLED
                                      : PT_EVENT_REFUSED;
    pt_schema_free(&pt_refusal_schema, &refusal);
    if (message->id == HELLO_ID && !connection->greeted) {
        event->kind = PT_EVENT_GREETED;
        connection->greeted = !message->error && (connection->machine.name ||
                                                  PT_FAIL(&event->why, "it named no machine"));
        return connection->greeted;
    }
    if (message->id != connection->id || !connection->asking || !connection->greeted)
        return PT_FAIL(&event->why, "it answered a request that was not made");
    connection->asking = connection->stops_slowly = false;
    return true;
}

/* PT_READ_MORE also stands for a record that is the connection's own business. */
static enum pt_read take_record(struct pt_connection *connection, const struct pt_message *message,
                                struct pt_event *event)
{
    struct pt_record *record = &event->record;
    if (!pt_record_unpack(message, record, &event->why) ||
        (record->type == PT_RECORD_RAW_PIXELS && !pt_pixels_convert(record, &event->why)))
        return PT_READ_ERROR;
    event->kind = PT_EVENT_RECORD;
    take_stopping(connection, record);
    if (record->type == PT_RECORD_HEARTBEAT) {
        pt_connection_notify(connection, "alive", NULL, NULL);
    } else if (record->type == PT_RECORD_INPUT) {
        pt_stdin_ask(&connection->input, record->as.input.offset);
    } else if (record->type == PT_RECORD_MACHINE) {
        pt_record_edit_text(record, pt_text_clean);
        struct pt_machine old = connection->machine;
        connection->machine = record->as.machine;
        record->as.machine = old;
        if (!connection->hold_timeout_s)
            connection->hold_timeout_s = connection->machine.android_api ? PHONE_HOLD_S : HOLD_S;
    } else if (connection->asking) {
        return PT_READ_MESSAGE;
    }
    pt_record_free(record);
    return PT_READ_MORE;
}

static enum pt_read read_event(struct pt_connection *connection, struct pt_event *event)
{
    struct pt_message message;
    enum pt_read result;
    while ((result = pt_reader_next(&connection->reader, &message, &event->why)) ==
           PT_READ_MESSAGE) {
        if (message.type == PT_RESPONSE)
            return take_response(connection, &message, event) ? PT_READ_MESSAGE : PT_READ_ERROR;
        if ((result = take_record(connection, &message, event)) != PT_READ_MORE)
            break;
    }
    return result;
}

static void lose(struct pt_connection *connection, bool went, struct pt_event *event)
{
    const struct pt_path lead = !went ? pt_path_of("cannot work with passtime-agent")
                                : connection->remote
                                    ? pt_path_of("the link to %s was lost", connection->address)
                                    : (struct pt_path){""};
    close_telling(connection, went ? &event->why : NULL);
    if (*lead.text)
        pt_error_prefix(&event->why, "%s", lead.text);
    event->kind = PT_EVENT_LOST;
    event->not_held = false;
}

bool pt_connection_next(struct pt_connection *connection, struct pt_event *event)
{
    if (!connection->link)
        return false;
    ssize_t got = 0;
    enum pt_read result = read_event(connection, event);
    /* One exchange for each poll, so that a fast agent cannot keep the caller from its keys. */
    if (result == PT_READ_MORE && !connection->exchanged) {
        uint8_t buffer[2 * PT_DATA_BYTES];
        got = pt_link_exchange(connection->link, buffer, sizeof buffer);
        /* The agent's heartbeat may be stuck behind much data. */
        if (got > 0 && connection->remote && pt_now_ns() - connection->spoke_ns > PT_SECOND)
            pt_connection_notify(connection, "alive", NULL, NULL);
        result = got >= 0 && pt_reader_feed(&connection->reader, buffer, (size_t)got, &event->why)
                     ? read_event(connection, event)
                     : PT_READ_ERROR;
    }
    pt_stdin_answer(&connection->input, &connection->link->outgoing);
    connection->exchanged = result == PT_READ_MESSAGE;
    if (result == PT_READ_ERROR)
        lose(connection, got < 0, event);
    return result != PT_READ_MORE;
}

struct pt_path pt_connection_key(const struct pt_connection *connection)
{
    return pt_path_of("%s %s %s", connection->address, connection->machine.name, connection->gpu);
}
