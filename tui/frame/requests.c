/* Starts, cancels and reruns tasks for the user, and shows what comes of them. */
#include "base/file.h"
#include "model/text.h"
#include "report/wording.h"
#include "tasks/experiments.h"
#include "tasks/formats.h"
#include "tui/frame/frame.h"

static void rerun(struct pt_frame_screen *frame, enum pt_task_id task);

static void relaunch(void *context)
{
    struct pt_frame_screen *frame = context;
    pt_session_allow_relaunch(frame->session);
    rerun(frame, frame->relaunch_for);
}

static void show_outcome(struct pt_frame_screen *frame, enum pt_task_id task, bool done,
                         const char *text)
{
    if (task == PT_TASK_EXPORT) {
        pt_ui_open_message(frame->ui, done ? "Exported to" : "Export failed", text);
    } else if (task == PT_TASK_SHADERS) {
        pt_ui_open_message(frame->ui, done ? "Shaders saved in" : "No shaders saved", text);
    } else if (task == PT_TASK_HARDWARE && !done) {
        pt_ui_open_message(frame->ui, "No counters for this stage", text);
    } else if (task == PT_TASK_HARDWARE) {
        pt_ui_open_text(frame->ui, "Counters of the pass alone", pt_frame_write_pass_counters,
                        frame);
    } else if (done && frame->requests[task].of_each) {
        if (frame->ui->window == &frame->tasks.view)
            frame->ui->window = NULL;
        frame->ui->message =
            pt_line_of("The draws of stage %zu are timed", frame->requests[task].stage);
    } else {
        pt_error_set(&frame->explain_outcome, "%s%s", done ? "" : "No new experiments: ", text);
        pt_text_clean_lines(frame->explain_outcome.message);
        pt_ui_open_text(frame->ui, "Explain", pt_frame_write_explanation, frame);
    }
}

static void show_failure(struct pt_frame_screen *frame, enum pt_task_id task, const char *text)
{
    if (!pt_ask_to_relaunch(frame, task, relaunch))
        show_outcome(frame, task, false, text);
}

static void follow_request(struct pt_frame_screen *frame, enum pt_task_id task)
{
    const struct pt_task_status *status = &frame->summary->profile->tasks[task].status;
    if (!frame->requests[task].awaited || status->state < PT_TASK_DONE)
        return;
    frame->requests[task].awaited = false;
    if (status->state == PT_TASK_DONE) {
        const char *caveat = task == PT_TASK_EXPORT ? pt_session_export_caveat(frame->session) : "";
        struct pt_error text;
        pt_error_set(&text, "%s%s%s", status->message, *caveat ? "\n\n" : "", caveat);
        show_outcome(frame, task, true, text.message);
    } else if (status->state != PT_TASK_CANCELLED || *status->message) {
        show_failure(frame, task, status->message);
    }
}

static void follow_launch(struct pt_frame_screen *frame)
{
    enum pt_task_state state =
        pt_session_profile(frame->session)->tasks[PT_TASK_CAPTURE].status.state;
    bool reading = frame->tasks.log.scrolled || frame->tasks.cursor != PT_TASK_CAPTURE;
    frame->launching = state < PT_TASK_DONE;
    if (state > PT_TASK_DONE)
        frame->ui->leaving = true;
    else if (state == PT_TASK_DONE && frame->ui->window == &frame->tasks.view && !reading)
        frame->ui->window = NULL;
}

void pt_frame_update(struct pt_frame_screen *frame)
{
    pt_frame_show(frame, pt_summary_new(pt_session_profile(frame->session)));
    if (frame->launching)
        follow_launch(frame);
    for (enum pt_task_id task = PT_TASK_EXPORT; frame->summary && task < PT_TASK_SLOTS; task++)
        follow_request(frame, task);
    if (frame->summary)
        pt_picture_update(frame);
}

static void cancel(struct pt_frame_screen *frame, enum pt_task_id task)
{
    if (pt_session_busy(frame->session) &&
        frame->summary->profile->tasks[task].status.state < PT_TASK_DONE)
        pt_session_cancel(frame->session, task);
    else
        frame->ui->message = pt_line_of("Cannot cancel: %s is not running", pt_task_names[task]);
    pt_frame_update(frame);
}

void pt_open_tasks(struct pt_frame_screen *frame)
{
    static const struct pt_task_controls controls = {.cancel = cancel, .rerun = rerun};
    pt_tasks_window_open(frame, &controls);
}

static void await_end(struct pt_frame_screen *frame, enum pt_task_id task)
{
    frame->requests[task].asked = frame->requests[task].awaited = true;
    pt_open_tasks(frame);
    frame->tasks.cursor = (int)task;
    pt_frame_update(frame);
}

void pt_request_export(struct pt_frame_screen *frame, const struct pt_export_format *format)
{
    struct pt_path path = pt_export_free_path(frame->session, format), written;
    struct pt_error err;
    const bool ok = pt_export_start(frame->session, format, path.text, false, &written, &err);
    if (ok && !*written.text) {
        frame->requests[PT_TASK_EXPORT].format = format;
        await_end(frame, PT_TASK_EXPORT);
    } else if (!ok && !format->write && pt_ask_to_relaunch(frame, PT_TASK_EXPORT, relaunch)) {
        frame->requests[PT_TASK_EXPORT].format = format;
    } else {
        show_outcome(frame, PT_TASK_EXPORT, ok, ok ? written.text : err.message);
    }
}

static bool queue_for_stage(struct pt_frame_screen *frame, enum pt_task_id task,
                            const struct pt_work *work, struct pt_error *err)
{
    if (task == PT_TASK_HARDWARE)
        return pt_session_sample_pass(frame->session, work, err);
    if (task == PT_TASK_EXPLAIN)
        return (frame->requests[task].of_each ? pt_session_time_draws : pt_session_explain)(
            frame->session, work, PT_DEFAULT_ROUNDS, err);
    return pt_session_save_shaders(frame->session, work,
                                   pt_session_shader_folder(frame->session).text, false, err);
}

static void start_for_stage(struct pt_frame_screen *frame, enum pt_task_id task)
{
    const struct pt_work *work = frame->summary->stages.items[frame->requests[task].stage].work;
    struct pt_error err;
    if (task == PT_TASK_EXPLAIN && pt_say_untried(work))
        show_outcome(frame, task, true, pt_say_untried(work));
    else if (queue_for_stage(frame, task, work, &err))
        await_end(frame, task);
    else
        show_failure(frame, task, err.message);
}

static void request(struct pt_frame_screen *frame, enum pt_task_id task, struct pt_item item,
                    bool of_each)
{
    if (frame->requests[task].awaited) {
        pt_open_tasks(frame);
        frame->tasks.cursor = (int)task;
    } else if (item.kind != PT_ITEM_STAGE) {
        frame->ui->message = pt_line_of("Select a stage first");
    } else {
        frame->requests[task].stage = item.index;
        frame->requests[task].of_each = of_each;
        start_for_stage(frame, task);
    }
}

void pt_request_for_stage(struct pt_frame_screen *frame, enum pt_task_id task)
{
    request(frame, task, frame->timeline.selected, false);
}

void pt_request_draw_times(struct pt_frame_screen *frame, size_t stage)
{
    request(frame, PT_TASK_EXPLAIN, (struct pt_item){PT_ITEM_STAGE, (uint32_t)stage}, true);
}

static void rerun(struct pt_frame_screen *frame, enum pt_task_id task)
{
    struct pt_error err;
    if (task == PT_TASK_EXPORT)
        pt_request_export(frame, frame->requests[task].format);
    else if (task > PT_TASK_EXPORT)
        start_for_stage(frame, task);
    else if (!pt_session_rerun(frame->session, task, &err) &&
             !pt_ask_to_relaunch(frame, task, relaunch))
        frame->ui->message = pt_line_of("Cannot rerun: %s", pt_say_raw(err.message).text);
    pt_frame_update(frame);
}
