#include "tasks/queue.h"

#include "tasks/hold.h"
#include "tasks/plan.h"
#include "tasks/state.h"
#include "tasks/tasks.h"

/* In the order in which they run. Counters finds drift, and Timing needs to know of it. */
static const struct task {
    enum pt_task_id id;
    const struct pt_operation_ops *ops;
    bool needs_frame; /* held before it starts */
    bool measures;    /* so the machine must be the profile's */
} tasks[PT_TASK_SLOTS] = {
    {PT_TASK_CAPTURE, &pt_capture_task, false, true},
    {PT_TASK_SCREENSHOT, &pt_screenshot_task, true, true},
    {PT_TASK_COUNTERS, &pt_counters_task, true, true},
    {PT_TASK_TIMING, &pt_timing_task, true, true},
    {PT_TASK_PICTURE, &pt_picture_task, true, false},
    {PT_TASK_DRAWS, &pt_draws_task, true, true},
    {PT_TASK_HARDWARE, &pt_hardware_task, true, true},
    {PT_TASK_EXPLAIN, &pt_explain_task, true, true},
    {PT_TASK_SHADERS, &pt_shaders_task, true, false},
    {PT_TASK_INSPECT, &pt_inspect_task, true, true},
    {PT_TASK_TRIAL, &pt_trial_task, true, true},
    {PT_TASK_EXPORT, &pt_export_task, false, false},
};

unsigned pt_task_place(enum pt_task_id id)
{
    unsigned place = 0;
    while (tasks[place].id != id)
        place++;
    return place;
}

static const struct task *current(const struct pt_session *session)
{
    return &tasks[pt_task_place(session->journal.profile->current)];
}

/* False if there is none. */
static bool pick(struct pt_session *session)
{
    pt_runner_drop_cancel(&session->client->runner);
    for (const struct task *task = tasks; task < tasks + PT_COUNT(tasks); task++) {
        if (task->id != PT_TASK_CAPTURE && !pt_session_has_frame(session))
            pt_session_cancel_queued(session, "there is no frame");
        if (session->wanted[task->id]) {
            pt_session_set_state(session, task->id, PT_TASK_RUNNING, "");
            return true;
        }
    }
    return false;
}

static void end_task(struct pt_session *session, enum pt_task_state state, const char *message)
{
    const struct pt_profile *profile = session->journal.profile;
    const bool measured =
        profile->current == PT_TASK_TIMING || profile->current == PT_TASK_COUNTERS;
    pt_session_end_task(session, state, message);
    session->queue.may_retry = false;
    if (measured && state == PT_TASK_DONE && !session->queue.timed_again &&
        profile->tasks[PT_TASK_TIMING].status.state == PT_TASK_DONE &&
        pt_plan_times_again(profile)) {
        pt_runner_announce(&session->client->runner,
                           "the frame drifts, so it is timed again with its contents restored");
        session->queue.timed_again = session->restores = true;
        pt_session_set_state(session, PT_TASK_TIMING, PT_TASK_QUEUED, "");
    }
}

/* Starts whatever the task still needs, or else the task. */
static bool prepare(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation->caller, queue);
    struct pt_client *client = session->client;
    const struct pt_settings *settings = &session->journal.profile->settings;
    const struct task *task = current(session);
    const bool of_profile = task->id < PT_TASK_COUNT;
    if (session->task.operation.ops)
        return true;
    client->checked |= session->queue.validated;
    if (task->measures && !pt_session_note_machine(session, err))
        return false;
    session->queue.validated =
        of_profile && !pt_session_holds(session) && !pt_client_owes_capture(client) &&
        pt_validation_start_if_due(&session->validation, client, settings, task->id);
    if (session->queue.validated)
        return true;
    if (of_profile && !pt_checklist_allows(&client->checklist, &settings->target, task->id, err))
        return false;
    if (task->needs_frame && !pt_session_holds(session)) {
        session->queue.may_retry = false;
        pt_hold_start(session, PT_HOLD_ANY);
    } else {
        pt_runner_start(operation->runner, &session->task.operation, task->ops);
    }
    return true;
}

static bool queue_step(struct pt_operation *operation, struct pt_error *err)
{
    static const struct pt_operation_ops preparing = {.step = prepare};
    struct pt_session *session = PT_SESSION_OF(operation, queue);
    (void)err;
    if (session->running)
        end_task(session, PT_TASK_DONE, session->task.product.text);
    if (!pick(session))
        return true;
    session->task = (struct pt_tasking){0};
    session->queue.validated = false;
    pt_runner_start(operation->runner, &session->queue.preparing, &preparing);
    return true;
}

static enum pt_taking queue_take(struct pt_operation *operation, struct pt_record *record,
                                 struct pt_error *err)
{
    return pt_session_take_note(PT_SESSION_OF(operation, queue), record, err);
}

static bool queue_recover(struct pt_operation *operation, const struct pt_result *failure)
{
    struct pt_session *session = PT_SESSION_OF(operation, queue);
    const enum pt_task_id task = session->journal.profile->current;
    if (failure->not_held && session->queue.may_retry) {
        session->queue.may_retry = session->running = false;
        session->wanted[task] = true;
    } else {
        end_task(session, pt_task_state_after(failure), failure->why.message);
    }
    return true;
}

static void queue_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_session *session = PT_SESSION_OF(operation, queue);
    pt_session_end_task(session, pt_task_state_after(result), result->why.message);
    pt_session_cancel_queued(session, result->ending == PT_ENDED_LOST ? "the device was lost" : "");
}

void pt_queue_start(struct pt_session *session)
{
    static const struct pt_operation_ops ops = {.step = queue_step,
                                                .take = queue_take,
                                                .recover = queue_recover,
                                                .end = queue_end,
                                                .steps_before_greeting = true};
    struct pt_runner *runner = &session->client->runner;
    session->queue =
        (struct pt_task_queue){.may_retry = pt_session_holds(session) && !pt_runner_busy(runner)};
    pt_runner_start(runner, &session->queue.operation, &ops);
}
