#include "device/runner.h"

#include "base/signals.h"
#include "device/standard_input.h"
#include "model/text.h"

#include <stdarg.h>
#include <string.h>

enum {
    MOST_ANNOUNCEMENTS = 8, /* the oldest make room */
};

static void pop(struct pt_runner *runner, const struct pt_result *result)
{
    struct pt_operation *operation = runner->top;
    runner->top = operation->caller;
    runner->paused = false;
    if (!runner->top) {
        runner->result = *result;
        runner->cancelling = runner->stopping = false;
    }
    if (operation->ops->end)
        operation->ops->end(operation, result);
}

/* Ends operations until one recovers. */
static void unwind(struct pt_runner *runner, const struct pt_result *failure)
{
    const bool may_recover = failure->ending != PT_ENDED_LOST && !runner->stopping;
    runner->paused = runner->rejected = false;
    runner->cancelling &= failure->ending != PT_ENDED_CANCELLED;
    while (runner->top && !(may_recover && runner->top->ops->recover &&
                            runner->top->ops->recover(runner->top, failure)))
        pop(runner, failure);
}

static bool can_step(const struct pt_runner *runner)
{
    return runner->top && !runner->connection.asking && !runner->paused &&
           (runner->connection.greeted || runner->top->ops->steps_before_greeting);
}

static void advance(struct pt_runner *runner)
{
    if (runner->advancing)
        return;
    runner->advancing = true;
    while (can_step(runner)) {
        struct pt_operation *operation = runner->top;
        struct pt_result result = {PT_ENDED_FAILED, .why = {""}};
        const bool ok = operation->ops->step(operation, &result.why);
        operation->steps++;
        if (!ok) {
            pop(runner, &result);
            unwind(runner, &result);
        } else if (runner->connection.asking && runner->cancelling) {
            pt_connection_cancel(&runner->connection);
        } else if (runner->paused && runner->cancelling) {
            unwind(runner, &(struct pt_result){.ending = PT_ENDED_CANCELLED});
        } else if (runner->top == operation && !runner->connection.asking && !runner->paused) {
            pop(runner, &(struct pt_result){.ending = PT_ENDED_DONE});
        }
    }
    runner->advancing = false;
}

bool pt_runner_open(struct pt_runner *runner, const char *device, const char *gpu,
                    struct pt_error *err)
{
    runner->lost = !runner->connection.link &&
                   !pt_connection_open(&runner->connection, device, gpu, runner->queue_role, err);
    return !runner->lost;
}

void pt_runner_close(struct pt_runner *runner)
{
    runner->stopping = pt_runner_busy(runner);
    unwind(runner, &(struct pt_result){.ending = PT_ENDED_CANCELLED});
    pt_connection_close(&runner->connection);
}

void pt_runner_free(struct pt_runner *runner)
{
    pt_runner_close(runner);
    pt_strings_free(&runner->announcements);
}

void pt_runner_start(struct pt_runner *runner, struct pt_operation *operation,
                     const struct pt_operation_ops *ops)
{
    *operation = (struct pt_operation){ops, runner, .caller = runner->top};
    runner->top = operation;
    advance(runner);
}

bool pt_runner_ask(struct pt_runner *runner, const char *method, const struct pt_schema *schema,
                   const void *argument, struct pt_error *err)
{
    return pt_connection_ask(&runner->connection, method, schema, argument, err);
}

void pt_runner_pause(struct pt_runner *runner)
{
    runner->paused = true;
}

void pt_runner_resume(struct pt_runner *runner)
{
    runner->paused = false;
    advance(runner);
}

void pt_runner_cancel(struct pt_runner *runner)
{
    runner->cancelling = pt_runner_busy(runner);
    if (runner->connection.asking) {
        pt_connection_cancel(&runner->connection);
    } else {
        unwind(runner, &(struct pt_result){.ending = PT_ENDED_CANCELLED});
        advance(runner);
    }
}

void pt_runner_stop(struct pt_runner *runner)
{
    runner->stopping = pt_runner_busy(runner);
    pt_runner_cancel(runner);
}

void pt_runner_drop_cancel(struct pt_runner *runner)
{
    runner->cancelling = runner->stopping;
}

static void reject(struct pt_runner *runner)
{
    runner->rejected = true;
    pt_connection_cancel(&runner->connection);
}

/* Frees the record. */
static bool hand_on(struct pt_operation *operation, struct pt_record *record, struct pt_error *err)
{
    enum pt_taking taking = PT_PASSED;
    for (; operation && taking == PT_PASSED; operation = operation->caller)
        if (operation->ops->take)
            taking = operation->ops->take(operation, record, err);
    pt_record_free(record);
    return taking != PT_REJECTED;
}

static void take_record(struct pt_runner *runner, struct pt_record *record)
{
    if (record->type == PT_RECORD_PROGRESS && record->as.progress.announce)
        pt_runner_announce(runner, "%s", record->as.progress.text);
    /* The host alone says what a profile is for, how its tasks stand, and what it found. */
    if (runner->rejected || record->type == PT_RECORD_SETTINGS || record->type == PT_RECORD_TASK ||
        record->type == PT_RECORD_EXPERIMENTS || record->type == PT_RECORD_CALIBRATION)
        pt_record_free(record);
    else if (!hand_on(runner->top, record, &runner->rejection))
        reject(runner);
}

static void take_end(struct pt_runner *runner, const struct pt_event *event)
{
    struct pt_result failure = {PT_ENDED_FAILED, event->not_held, event->why};
    if (event->kind == PT_EVENT_LOST)
        failure.ending = PT_ENDED_LOST;
    else if (event->kind == PT_EVENT_CANCELLED && !runner->rejected)
        failure.ending = PT_ENDED_CANCELLED;
    runner->lost = event->kind == PT_EVENT_LOST;
    if (runner->lost)
        runner->loss = event->why;
    if (runner->rejected)
        failure = (struct pt_result){failure.ending, .why = runner->rejection};
    if (runner->rejected || event->kind > PT_EVENT_DONE)
        unwind(runner, &failure);
    advance(runner);
}

struct pollfd pt_runner_poll(const struct pt_runner *runner)
{
    return pt_connection_poll(&runner->connection);
}

bool pt_runner_pump(struct pt_runner *runner)
{
    bool ended = false;
    for (struct pt_event event; pt_connection_next(&runner->connection, &event);) {
        ended |= event.kind != PT_EVENT_RECORD;
        if (event.kind == PT_EVENT_RECORD)
            take_record(runner, &event.record);
        else
            take_end(runner, &event);
    }
    struct pt_operation *top = runner->top;
    if (top && top->ops->send_more && runner->connection.asking && !runner->cancelling &&
        !runner->rejected && !top->ops->send_more(top, &runner->rejection))
        reject(runner);
    return ended;
}

enum pt_waking pt_runner_wait(struct pt_runner *runner, uint32_t patience_s)
{
    for (pt_runner_pump(runner); pt_runner_busy(runner); pt_runner_pump(runner)) {
        struct pollfd sources[] = {pt_runner_poll(runner),
                                   {pt_signals_fd(), POLLIN, 0},
                                   pt_stdin_poll(),
                                   runner->partner ? pt_runner_poll(runner->partner)
                                                   : (struct pollfd){.fd = -1}};
        if (poll(sources, PT_COUNT(sources), patience_s ? (int)patience_s * 1000 : -1) == 0)
            return PT_WOKEN_BY_SILENCE;
        if (pt_signals_take())
            return PT_WOKEN_BY_SIGNAL;
        if (runner->partner)
            pt_runner_pump(runner->partner);
    }
    return PT_WOKEN_IDLE;
}

void pt_operation_report(struct pt_operation *operation, struct pt_progress progress)
{
    struct pt_error unused;
    struct pt_record record = {PT_RECORD_PROGRESS, {.progress = progress}};
    record.as.progress.text = strdup(progress.text);
    if (record.as.progress.text)
        hand_on(operation->caller, &record, &unused);
}

static void drop_announcement(pt_strings *announcements)
{
    free(announcements->items[0]);
    memmove(announcements->items, announcements->items + 1,
            announcements->count-- * sizeof *announcements->items);
}

void pt_runner_announce(struct pt_runner *runner, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pt_text_clean(text);
    if (runner->tell) {
        runner->tell(runner->context, text);
        return;
    }
    if (runner->announcements.count == MOST_ANNOUNCEMENTS)
        drop_announcement(&runner->announcements);
    pt_strings_add(&runner->announcements, "%s", text);
}

bool pt_runner_take_announcement(struct pt_runner *runner, char *text, size_t size)
{
    if (!runner->announcements.count)
        return false;
    snprintf(text, size, "%s", runner->announcements.items[0]);
    drop_announcement(&runner->announcements);
    return true;
}

struct calling {
    struct pt_operation operation;
    struct pt_call call;
};

static bool call_step(struct pt_operation *operation, struct pt_error *err)
{
    const struct pt_call *call = &((struct calling *)operation)->call;
    return operation->steps > 0 ||
           pt_runner_ask(operation->runner, call->method, call->schema, call->argument, err);
}

static enum pt_taking call_take(struct pt_operation *operation, struct pt_record *record,
                                struct pt_error *err)
{
    const struct pt_call *call = &((struct calling *)operation)->call;
    (void)err;
    pt_record_edit_text(record, pt_text_clean);
    if (call->take)
        call->take(call->context, record);
    return PT_TAKEN;
}

bool pt_runner_call(struct pt_runner *runner, struct pt_call call, struct pt_error *err)
{
    static const struct pt_operation_ops ops = {.step = call_step, .take = call_take};
    struct calling calling = {.call = call};
    pt_runner_start(runner, &calling.operation, &ops);
    const enum pt_waking waking = pt_runner_wait(runner, call.patience_s);
    if (waking == PT_WOKEN_IDLE)
        return runner->result.ending == PT_ENDED_DONE ||
               PT_FAIL(err, "%s", runner->result.why.message);
    pt_runner_close(runner);
    return waking == PT_WOKEN_BY_SIGNAL
               ? PT_FAIL(err, "interrupted")
               : PT_FAIL(err, "passtime-agent did not answer in %u s", call.patience_s);
}
