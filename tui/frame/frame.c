/* The screen's life, and its selection. */
#include "tui/frame/frame.h"

void pt_frame_init(struct pt_frame_screen *frame, struct pt_ui *ui, struct pt_session *session)
{
    *frame = (struct pt_frame_screen){.view = {&pt_frame_ops},
                                      .ui = ui,
                                      .session = session,
                                      .timeline.axis.range = {NAN, NAN},
                                      .tables[PT_TAB_COUNTERS].order = PT_BY_PLACE};
}

static void drop_summary(struct pt_frame_screen *frame)
{
    pt_frame_tracks_free(&frame->timeline.tracks);
    pt_summary_free(frame->summary);
    frame->summary = NULL;
}

void pt_frame_free(struct pt_frame_screen *frame)
{
    drop_summary(frame);
    for (size_t i = 0; i < PT_TAB_COUNT; i++)
        PT_VEC_FREE(&frame->tables[i].rows);
}

static void keep_if_there(const struct pt_summary *summary, struct pt_item *item)
{
    if (item->index >= pt_item_count(summary, item->kind))
        *item = (struct pt_item){0};
}

void pt_frame_show(struct pt_frame_screen *frame, struct pt_summary *summary)
{
    drop_summary(frame);
    frame->summary = summary;
    if (summary) {
        if (!frame->chosen)
            frame->event = (struct pt_item){0};
        keep_if_there(summary, &frame->event);
        keep_if_there(summary, &frame->counter);
        keep_if_there(summary, &frame->timeline.anchor);
    }
    if (!summary || !pt_frame_tracks_build(&frame->timeline.tracks, summary) ||
        !pt_table_fill(frame, PT_TAB_STAGES) || !pt_table_fill(frame, PT_TAB_COUNTERS))
        frame->out_of_memory = frame->ui->leaving = true;
}

static void follow_launch(struct pt_frame_screen *frame)
{
    enum pt_task_state state =
        pt_session_profile(frame->session)->tasks[PT_TASK_CAPTURE].status.state;
    bool reading = frame->tasks.scrolled || frame->tasks.cursor != PT_TASK_CAPTURE;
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
    pt_export_follow(frame);
    pt_requests_follow(frame);
}

void pt_frame_select(struct pt_frame_screen *frame, struct pt_item item)
{
    frame->details.top = 0;
    frame->tab = item.kind == PT_ITEM_COUNTER ? PT_TAB_COUNTERS : PT_TAB_STAGES;
    if (frame->tab == PT_TAB_COUNTERS) {
        frame->counter = item;
    } else {
        frame->event = item;
        frame->chosen = true;
        pt_timeline_follow(frame);
    }
    pt_table_follow(frame, frame->tab);
}

static bool run(struct pt_ui *ui, struct pt_session *session, bool launching, struct pt_error *err)
{
    struct pt_frame_screen frame;
    pt_frame_init(&frame, ui, session);
    frame.launching = launching;
    pt_frame_update(&frame);
    if (frame.launching && frame.summary)
        pt_open_tasks(&frame);
    uint32_t later = pt_session_triggers(session).later;
    if (later)
        ui->message = pt_line_of("%u more profile%s to come: %s goes on to the next", later,
                                 later == 1 ? " is" : "s are",
                                 pt_key_name(ui->keymap.keys[PT_ACT_QUIT][0]).text);
    pt_ui_run(ui, &frame.view);
    pt_frame_free(&frame);
    return !frame.out_of_memory || PT_FAIL_MEMORY(err);
}

bool pt_frame_run(struct pt_ui *ui, struct pt_session *session, struct pt_error *err)
{
    return run(ui, session, false, err);
}

bool pt_frame_run_from_launch(struct pt_ui *ui, struct pt_session *session, struct pt_error *err)
{
    return run(ui, session, true, err);
}
