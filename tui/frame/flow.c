/* Moves the selection along the images that stages write and read. */
#include "analysis/flow.h"

#include "tui/frame/frame.h"

/* Of the links to other stages, nearest first, with one for each stage. NULL past the last. */
static const struct pt_flow_link *link_after(const pt_flow_view *links, uint32_t distance)
{
    const struct pt_flow_link *best = NULL;
    uint32_t least = UINT32_MAX;
    PT_EACH (link, links) {
        const uint32_t own = link->writes ? link->other - link->stage : link->stage - link->other;
        if (link->other != PT_NO_STAGE && own > distance && own < least) {
            best = link;
            least = own;
        }
    }
    return best;
}

static void jump(struct pt_frame_screen *frame, const pt_flow_view *links,
                 const struct pt_flow_link *link)
{
    const uint32_t distance = link->writes ? link->other - link->stage : link->stage - link->other;
    frame->jump = *link;
    pt_frame_select(frame, (struct pt_item){PT_ITEM_STAGE, link->other});
    frame->ui->message =
        pt_line_of("Stage %u reads T%u from stage %u", PT_MAX(link->stage, link->other),
                   link->image, PT_MIN(link->stage, link->other));
    if (link_after(links, distance) || link_after(links, 0) != link)
        pt_line_add(&frame->ui->message, "; %s goes to another %s",
                    pt_ui_key(frame->ui, PT_ACT_OTHER_LINK).text,
                    link->writes ? "reader" : "writer");
}

static void jump_again(struct pt_frame_screen *frame)
{
    const struct pt_flow_link last = frame->jump;
    const struct pt_summary *summary = frame->summary;
    const pt_flow_view links = last.image && pt_item_is(frame->timeline.selected,
                                                        (struct pt_item){PT_ITEM_STAGE, last.other})
                                   ? pt_flow_links(summary, &summary->stages.items[last.stage],
                                                   last.writes ? PT_FLOW_WRITES : PT_FLOW_READS)
                                   : (pt_flow_view){0};
    const struct pt_flow_link *next =
        link_after(&links, last.writes ? last.other - last.stage : last.stage - last.other);
    next = next ? next : link_after(&links, 0);
    if (next)
        jump(frame, &links, next);
    else
        frame->ui->message = pt_line_of("First go to a writer with %s, or to a reader with %s",
                                        pt_ui_key(frame->ui, PT_ACT_TO_WRITER).text,
                                        pt_ui_key(frame->ui, PT_ACT_TO_READER).text);
}

void pt_frame_follow_link(struct pt_frame_screen *frame, enum pt_key_action action)
{
    const struct pt_summary *summary = frame->summary;
    const struct pt_item item = frame->timeline.selected;
    const bool forward = action == PT_ACT_TO_READER;
    if (action == PT_ACT_OTHER_LINK) {
        jump_again(frame);
        return;
    }
    if (item.kind != PT_ITEM_STAGE && item.kind != PT_ITEM_FOLD) {
        frame->ui->message = pt_line_of("Select a stage first");
        return;
    }
    const struct pt_group *fold = pt_item_group(summary, item);
    const size_t stage = !fold ? item.index : forward ? fold->last_stage : fold->first_stage;
    const pt_flow_view links = pt_flow_links(summary, &summary->stages.items[stage],
                                             forward ? PT_FLOW_WRITES : PT_FLOW_READS);
    const struct pt_flow_link *nearest = link_after(&links, 0);
    if (nearest)
        jump(frame, &links, nearest);
    else
        frame->ui->message =
            pt_line_of(forward ? "No later stage is known to read its images"
                               : "It is not known to read an earlier stage's image");
}
