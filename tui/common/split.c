#include "tui/common/split.h"

#include <math.h>

enum {
    LEAST_ROWS = 4, /* of a timeline, and below the timelines */
};

static int allowed_rows(const struct pt_split_layout *layout, int rows)
{
    return pt_clamp(rows, LEAST_ROWS, (layout->body.height - LEAST_ROWS) / layout->timelines);
}

/* Of each timeline. */
static int timeline_rows(const struct pt_split *split)
{
    const struct pt_split_layout *layout = &split->layout;
    if (split->maximised)
        return split->focus == PT_PANEL_TIMELINE ? layout->body.height / layout->timelines : 0;
    const int chosen = (int)round(split->share * layout->body.height / layout->timelines);
    return allowed_rows(layout, split->share > 0 ? chosen : layout->usual_rows);
}

void pt_split_arrange(struct pt_split *split, struct pt_split_layout layout)
{
    split->layout = layout;
    const struct pt_rect body = layout.body;
    const int above = timeline_rows(split) * layout.timelines, y = body.y + above + 1;
    const int below = PT_MAX(body.height - above - 1, 0), x = layout.table_width;
    const int margin = x ? 2 : 1;
    split->rule = pt_rect_row(body, 0, above, body.width);
    split->areas[PT_PANEL_TIMELINE] = (struct pt_rect){0, body.y, body.width, above};
    split->areas[PT_PANEL_TABLE] = (struct pt_rect){0, y, x, below};
    split->areas[PT_PANEL_DETAILS] = (struct pt_rect){x, y, body.width - x, below};
    pt_pager_arrange(&split->details,
                     (struct pt_rect){x + margin, y, body.width - x - margin, below});
}

int pt_split_draw(const struct pt_split *split)
{
    const struct pt_rect details = split->areas[PT_PANEL_DETAILS];
    pt_draw_fill(split->rule, PT_FAINT, pt_theme.signs->across);
    if (split->layout.table_width) {
        pt_draw_text(split->rule, details.x, 0, PT_FAINT, pt_theme.signs->tee_down);
        pt_draw_fill((struct pt_rect){details.x, details.y, 1, details.height}, PT_FAINT,
                     pt_theme.signs->down);
    }
    if (details.height > 0)
        pt_pager_draw(&split->details);
    return pt_draw_text(split->rule, details.x + 1, 0,
                        pt_split_title_style(split, PT_PANEL_DETAILS), " Details ");
}

static void move_rule(struct pt_split *split, int rows)
{
    const struct pt_split_layout *layout = &split->layout;
    split->maximised = false;
    split->share = (double)allowed_rows(layout, rows) * layout->timelines / layout->body.height;
}

static void move_focus(struct pt_split *split, bool forwards)
{
    do
        split->focus = (split->focus + (forwards ? 1 : PT_PANEL_COUNT - 1)) % PT_PANEL_COUNT;
    while (split->focus == PT_PANEL_TABLE && !split->layout.table_width);
}

bool pt_split_act(struct pt_split *split, enum pt_key_action action)
{
    if (action == PT_ACT_NEXT_PANEL || action == PT_ACT_PREVIOUS_PANEL)
        move_focus(split, action == PT_ACT_NEXT_PANEL);
    else if (action == PT_ACT_SHRINK || action == PT_ACT_GROW)
        move_rule(split, timeline_rows(split) + (action == PT_ACT_GROW ? 1 : -1));
    else if (action == PT_ACT_MAXIMISE)
        split->maximised = !split->maximised;
    else
        return split->focus == PT_PANEL_DETAILS && pt_pager_act(&split->details, action);
    return true;
}

enum pt_panel pt_split_point(struct pt_split *split, const struct pt_pointer *pointer)
{
    if (pointer->gesture == PT_PRESS)
        split->dragging = pt_pointer_is_for(pointer, split->rule);
    if (split->dragging && pointer->gesture <= PT_RELEASE) {
        if (pointer->gesture == PT_DRAG)
            move_rule(split, (pointer->y - split->layout.body.y) / split->layout.timelines);
        return PT_PANEL_COUNT;
    }
    enum pt_panel panel = 0;
    while (panel < PT_PANEL_COUNT && !pt_pointer_is_for(pointer, split->areas[panel]))
        panel++;
    if (panel < PT_PANEL_COUNT && pointer->gesture == PT_PRESS)
        split->focus = panel;
    if (panel == PT_PANEL_DETAILS)
        pt_pager_point(&split->details, pointer);
    return panel;
}
