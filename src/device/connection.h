/* A conversation with the agent on a device, one request at a time. device/runner.h drives it. */
#ifndef PT_DEVICE_CONNECTION_H
#define PT_DEVICE_CONNECTION_H
#include "base/file.h"
#include "device/link.h"
#include "device/standard_input.h"
#include "wire/protocol.h"
#include "wire/rpc.h"

/* All zeroes is closed. */
struct pt_connection {
    struct pt_link *link;
    struct pt_reader reader;
    char address[300], gpu[256];
    struct pt_machine machine; /* once greeted */
    bool greeted, remote;
    bool asking, exchanged;
    bool stops_slowly; /* the user has been told that the agent waits for the app to end */
    uint32_t id, hold_timeout_s;
    uint64_t spoke_ns;
    struct pt_stdin_wish input;
};

enum pt_event_kind {
    PT_EVENT_GREETED,
    PT_EVENT_RECORD,
    /* The request's end: */
    PT_EVENT_DONE,
    PT_EVENT_REFUSED,
    PT_EVENT_CANCELLED,
    PT_EVENT_LOST, /* the connection is closed now; may also come with no request open */
};

struct pt_event {
    enum pt_event_kind kind;
    struct pt_record record; /* the caller frees it, or hands it on */
    struct pt_error why;     /* of a refusal or a loss; not cleaned */
    bool not_held;           /* as in a refusal */
};

/* `device` is as -d takes it, and `gpu` as --gpu; "" or NULL is the default. Logging in to a remote
 * device blocks, and may ask the user questions. */
bool pt_connection_open(struct pt_connection *connection, const char *device, const char *gpu,
                        enum pt_queue_role role, struct pt_error *err);
void pt_connection_close(struct pt_connection *connection);

/* A NULL schema sends nil. */
bool pt_connection_ask(struct pt_connection *connection, const char *method,
                       const struct pt_schema *schema, const void *argument, struct pt_error *err);
void pt_connection_notify(struct pt_connection *connection, const char *method,
                          const struct pt_schema *schema, const void *argument);
void pt_connection_cancel(struct pt_connection *connection);

/* The descriptor is -1 while it is closed. */
struct pollfd pt_connection_poll(const struct pt_connection *connection);
/* When poll reports, call it until it is false. It never waits. */
bool pt_connection_next(struct pt_connection *connection, struct pt_event *event);

/* Tells apart the devices, and the GPUs that can be asked of one. Call it once greeted. */
struct pt_path pt_connection_key(const struct pt_connection *connection);
#endif
