/* The summary that the screen shows, and its selection. */
#include "tui/frame/frame.h"

static void drop_summary(struct pt_frame_screen *frame)
{
    pt_timeline_free(&frame->timeline);
    pt_summary_free(frame->summary);
    frame->summary = NULL;
}

void pt_frame_free(struct pt_frame_screen *frame)
{
    drop_summary(frame);
    for (size_t i = 0; i < PT_TAB_COUNT; i++)
        PT_VEC_FREE(&frame->tables[i].rows);
}

void pt_frame_show(struct pt_frame_screen *frame, struct pt_summary *summary)
{
    drop_summary(frame);
    frame->summary = summary;
    if (!frame->chosen)
        frame->timeline.selected = (struct pt_item){0};
    if (summary)
        frame->counter = pt_item_if_there(summary, frame->counter);
    if (!summary || !pt_timeline_show(&frame->timeline, summary) ||
        !pt_table_fill(frame, PT_TAB_STAGES) || !pt_table_fill(frame, PT_TAB_COUNTERS))
        frame->out_of_memory = frame->ui->leaving = true;
}

void pt_frame_select(struct pt_frame_screen *frame, struct pt_item item)
{
    if (!item.kind)
        return;
    frame->split.details.top = 0;
    frame->tab = item.kind == PT_ITEM_COUNTER ? PT_TAB_COUNTERS : PT_TAB_STAGES;
    if (frame->tab == PT_TAB_COUNTERS) {
        frame->counter = item;
    } else {
        frame->chosen = true;
        pt_timeline_select(&frame->timeline, item);
    }
    pt_table_follow(frame, frame->tab);
}
