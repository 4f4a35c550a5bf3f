/* The host's end of one agent: the requests to it, what its device can do, and the frame that it
 * holds. */
#ifndef PT_TASKS_CLIENT_H
#define PT_TASKS_CLIENT_H
#include "device/checklist.h"
#include "device/runner.h"

struct pt_session;

/* All zeroes is closed. It must not move while its runner is busy. */
struct pt_client {
    struct pt_runner runner;
    struct pt_checklist checklist; /* empty if the device was not checked */
    bool checked;

    const struct pt_session *holder; /* whose frame is held; or NULL */
    struct pt_held held;             /* the latest, and clean */
    uint32_t holds;                  /* so far */
    struct pt_error caveat;          /* how the held frame differs from its profile's; or "" */
    struct pt_error gone;            /* why it is held no longer, if nobody asked for that */
    bool capture_due;                /* a release will bring a capture, or say why not */
};

/* Connects, unless it is connected. The arguments are those of pt_connection_open. */
bool pt_client_open(struct pt_client *client, const char *device, const char *gpu,
                    struct pt_error *err);
void pt_client_free(struct pt_client *client);

/* From a step. The agent lets go of what it held before. */
bool pt_client_ask_hold(struct pt_client *client, const struct pt_hold_request *request,
                        struct pt_error *err);
/* Moves the content out of a held record. */
void pt_client_take_held(struct pt_client *client, const struct pt_session *holder,
                         struct pt_record *record);
/* Notes that no frame is held, and that no capture is to come. */
void pt_client_let_go(struct pt_client *client);
bool pt_client_holds(const struct pt_client *client, const struct pt_session *holder);
bool pt_client_owes_capture(const struct pt_client *client);
#endif
