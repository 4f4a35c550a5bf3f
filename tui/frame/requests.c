/* Starts the tasks Explain and Shaders on the selected stage, and shows what comes of them. */
#include "base/file.h"
#include "model/text.h"
#include "report/explanation.h"
#include "report/findings.h"
#include "tasks/experiments.h"
#include "tui/frame/frame.h"

#include <string.h>

static void write_line(void *page, const char *name, const char *text)
{
    if (*name)
        pt_page_field(page, name, "%s", text);
    else
        pt_page_text(page, 0, PT_STRONG, text);
}

struct pt_line_sink pt_page_sink(struct pt_page *page)
{
    return (struct pt_line_sink){write_line, page, pt_theme.ascii};
}

static void write_explanation(struct pt_page *page, const void *context)
{
    const struct pt_frame_screen *frame = context;
    const struct pt_stage *stage = &frame->summary->stages.items[frame->explain.stage];
    const char *blind = pt_findings_blind_because(frame->summary);
    struct pt_line_sink sink = pt_page_sink(page);
    pt_page_text(page, 0, PT_ACCENT, stage->name);
    if (*frame->explain.outcome.message)
        pt_page_text(page, 0, PT_PLAIN, frame->explain.outcome.message);
    pt_say_explanation(frame->summary, stage, &sink);
    if (blind)
        pt_page_field(page, "Skipped", "The checks of stores and loads, since %s.", blind);
}

static void write_outcome(struct pt_page *page, const void *context)
{
    pt_page_text(page, 0, PT_PLAIN, context);
}

static struct pt_stage_task *request_of(struct pt_frame_screen *frame, enum pt_task_id task)
{
    return task == PT_TASK_EXPLAIN ? &frame->explain : &frame->shaders;
}

static void tell(struct pt_frame_screen *frame, enum pt_task_id task, bool done, const char *text)
{
    struct pt_error *outcome = &request_of(frame, task)->outcome;
    if (!done && pt_ask_to_relaunch(frame, task))
        return;
    if (task == PT_TASK_EXPLAIN && !done)
        pt_error_set(outcome, "No new experiments: %s", text);
    else
        pt_error_set(outcome, "%s", text);
    pt_text_clean_lines(outcome->message);
    if (task == PT_TASK_EXPLAIN)
        pt_ui_open_text(frame->ui, "Explain", write_explanation, frame);
    else
        pt_ui_open_text(frame->ui, done ? "Shaders saved in" : "No shaders saved", write_outcome,
                        outcome->message);
}

static struct pt_path shader_folder(const struct pt_session *session)
{
    const char *path = pt_session_path(session), *name = pt_path_base(path);
    const char *dot = strrchr(name, '.');
    return pt_path_of("%.*s-shaders", (int)(dot && dot > name ? dot - path : PATH_MAX), path);
}

void pt_request_again(struct pt_frame_screen *frame, enum pt_task_id task)
{
    struct pt_stage_task *request = request_of(frame, task);
    const struct pt_work *work = frame->summary->stages.items[request->stage].work;
    struct pt_error err;
    if (task == PT_TASK_EXPLAIN && pt_say_untried(work)) {
        tell(frame, task, true, pt_say_untried(work));
    } else if (task == PT_TASK_EXPLAIN
                   ? pt_session_explain(frame->session, work, PT_DEFAULT_ROUNDS, &err)
                   : pt_session_save_shaders(frame->session, work,
                                             shader_folder(frame->session).text, false, &err)) {
        request->asked = request->awaited = true;
        pt_open_tasks(frame);
        frame->tasks.cursor = (int)task;
        pt_frame_update(frame);
    } else {
        tell(frame, task, false, err.message);
    }
}

void pt_request_start(struct pt_frame_screen *frame, enum pt_task_id task)
{
    struct pt_stage_task *request = request_of(frame, task);
    if (request->awaited) {
        pt_open_tasks(frame);
        frame->tasks.cursor = (int)task;
    } else if (frame->event.kind != PT_ITEM_STAGE) {
        frame->ui->message = pt_line_of("Select a stage first");
    } else {
        request->stage = frame->event.index;
        pt_request_again(frame, task);
    }
}

void pt_requests_follow(struct pt_frame_screen *frame)
{
    for (enum pt_task_id task = PT_TASK_EXPLAIN; frame->summary && task < PT_TASK_SLOTS; task++) {
        const struct pt_task_status *status = &frame->summary->profile->tasks[task].status;
        struct pt_stage_task *request = request_of(frame, task);
        if (!request->awaited || status->state < PT_TASK_DONE)
            continue;
        request->awaited = false;
        if (status->state != PT_TASK_CANCELLED || *status->message)
            tell(frame, task, status->state == PT_TASK_DONE, status->message);
    }
}
