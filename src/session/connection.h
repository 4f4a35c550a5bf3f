/* A conversation with the agent on a device, one request at a time. */
#ifndef PT_SESSION_CONNECTION_H
#define PT_SESSION_CONNECTION_H
#include "link/link.h"
#include "wire/rpc.h"

/* All zeroes is closed. */
struct pt_connection {
    struct pt_link *link;
    struct pt_reader reader;
    char address[300], gpu[256];
    struct pt_machine machine; /* once greeted */
    bool greeted, remote;
    bool asking, exchanged;
    uint32_t id;
    uint64_t spoke_ns;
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
};

/* `device` is as -d takes it, and `gpu` as --gpu; "" or NULL is the default. Logging in to a remote
 * device blocks, and may ask the user questions. */
bool pt_connection_open(struct pt_connection *connection, const char *device, const char *gpu,
                        struct pt_error *err);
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
/* Waits for the next event. False if a signal came first (base/signals.h). */
bool pt_connection_await(struct pt_connection *connection, struct pt_event *event);

/* Asks, and waits for the answer. `take`, if given, may move out of each record what it keeps. */
bool pt_connection_call(struct pt_connection *connection, const char *method,
                        const struct pt_schema *schema, const void *argument,
                        void (*take)(void *context, struct pt_record *record), void *context,
                        struct pt_error *err);
#endif
