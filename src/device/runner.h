/* The one loop that sends requests to an agent and hands on their records.
 *
 * Work is an operation: a state that `step` moves on whenever no request is open. An operation may
 * start another, as a function calls one, and is stepped again once that has ended. The caller's
 * poll loop drives it all; only pt_runner_open, _wait, _close and _call block. */
#ifndef PT_DEVICE_RUNNER_H
#define PT_DEVICE_RUNNER_H
#include "device/connection.h"

enum pt_ending {
    PT_ENDED_DONE,
    PT_ENDED_FAILED,
    PT_ENDED_CANCELLED,
    PT_ENDED_LOST, /* the link is closed now */
};

struct pt_result {
    enum pt_ending ending;
    bool not_held;       /* the agent refused a request, since its frame was gone */
    struct pt_error why; /* not cleaned */
};

enum pt_taking {
    PT_PASSED, /* on to the operation that started this one */
    PT_TAKEN,
    PT_REJECTED, /* with *err set; the request is cancelled, and fails for that reason */
};

static inline enum pt_taking pt_taken_if(bool ok)
{
    return ok ? PT_TAKEN : PT_REJECTED;
}

/* The first member of the struct that holds its state, which must not move until it has ended. */
struct pt_operation {
    const struct pt_operation_ops *ops;
    struct pt_runner *runner;
    struct pt_operation *caller;
    unsigned steps; /* before this one */
};

/* All but `step` are optional. */
struct pt_operation_ops {
    /* Asks, starts another operation, or pauses. If it does none of these, it is done. */
    bool (*step)(struct pt_operation *operation, struct pt_error *err);
    /* May free the record's content or move it out, and then sets its type to PT_RECORD_UNKNOWN.
     * Its text is not cleaned. */
    enum pt_taking (*take)(struct pt_operation *operation, struct pt_record *record,
                           struct pt_error *err);
    /* After a failure of its request, or of an operation that it started. True goes on with `step`;
     * false fails in the same way. Never called after a loss, or for a runner that is stopping. */
    bool (*recover)(struct pt_operation *operation, const struct pt_result *failure);
    /* Sends more of its request, if the link has room. */
    bool (*send_more)(struct pt_operation *operation, struct pt_error *err);
    /* Called once, however it ends. It may free the operation. */
    void (*end)(struct pt_operation *operation, const struct pt_result *result);
    bool steps_before_greeting;
};

/* All zeroes is closed and idle. It must not move while it is busy. */
struct pt_runner {
    struct pt_connection connection;
    struct pt_operation *top;
    struct pt_result result; /* of the last operation that no other had started */
    bool lost;               /* the link or the agent ended unasked */
    struct pt_error loss;    /* how, if it had been open */
    bool paused, advancing, cancelling, stopping;
    bool rejected;
    struct pt_error rejection;
    pt_strings announcements;
    /* Optional, for two agents on one device. The other is pumped while this one is waited for. */
    struct pt_runner *partner;
    enum pt_queue_role queue_role; /* for the next time that it is opened */
    /* Optional, for a caller that waits: it gets each announcement at once. */
    void (*tell)(void *context, const char *text);
    void *context;
};

/* Connects, unless it is connected. The arguments are those of pt_connection_open. */
bool pt_runner_open(struct pt_runner *runner, const char *device, const char *gpu,
                    struct pt_error *err);
/* Ends all operations as cancelled, and the agent. It can be opened again. */
void pt_runner_close(struct pt_runner *runner);
void pt_runner_free(struct pt_runner *runner);

/* On an idle runner that is open, or from a step. The operation may have ended on return. */
void pt_runner_start(struct pt_runner *runner, struct pt_operation *operation,
                     const struct pt_operation_ops *ops);
/* From a step. A NULL schema sends nil. */
bool pt_runner_ask(struct pt_runner *runner, const char *method, const struct pt_schema *schema,
                   const void *argument, struct pt_error *err);
/* From a step: the next one comes only after pt_runner_resume. */
void pt_runner_pause(struct pt_runner *runner);
void pt_runner_resume(struct pt_runner *runner);
/* Fails the work at hand as cancelled. An operation may recover from that, but not from a stop. */
void pt_runner_cancel(struct pt_runner *runner);
void pt_runner_stop(struct pt_runner *runner);
/* From a step: the work that was cancelled has ended by itself, so spare the next request. */
void pt_runner_drop_cancel(struct pt_runner *runner);

static inline bool pt_runner_busy(const struct pt_runner *runner)
{
    return runner->top != NULL;
}

/* The descriptor is -1 while it is closed. */
struct pollfd pt_runner_poll(const struct pt_runner *runner);
/* Call it when poll reports. True if a request has ended, or the link. */
bool pt_runner_pump(struct pt_runner *runner);

enum pt_waking {
    PT_WOKEN_IDLE,
    PT_WOKEN_BY_SIGNAL, /* see base/signals.h */
    PT_WOKEN_BY_SILENCE,
};

/* Pumps until it is idle. A `patience_s` of 0 bears any silence. */
enum pt_waking pt_runner_wait(struct pt_runner *runner, uint32_t patience_s);

/* Hands a progress record to the operations that started this one. */
void pt_operation_report(struct pt_operation *operation, struct pt_progress progress);
/* News for the user, such as who has the GPU. The agent's own is added by itself. */
void pt_runner_announce(struct pt_runner *runner, const char *format, ...) PT_PRINTF(2);
/* Gives the oldest once. Clean. False if there is none. */
bool pt_runner_take_announcement(struct pt_runner *runner, char *text, size_t size);

/* One request that is waited for. */
struct pt_call {
    const char *method;
    const struct pt_schema *schema;
    const void *argument;
    /* Optional. It sees clean records, and may move out of them as an operation's `take` may. */
    void (*take)(void *context, struct pt_record *record);
    void *context;
    uint32_t patience_s;
};

/* On an idle runner that is open. After a signal or silence, the runner is closed. */
bool pt_runner_call(struct pt_runner *runner, struct pt_call call, struct pt_error *err);
#endif
