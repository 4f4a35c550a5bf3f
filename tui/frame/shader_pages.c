/* Draws the list of a stage's shaders, and one shader's text beside the driver's. */
#include "tui/frame/shaders.h"

#include <inttypes.h>

void pt_shader_pages_arrange(struct pt_shader_screen *screen)
{
    const struct pt_rect body = screen->body;
    const int wider = body.width * 5 / 8;
    const int left = screen->focus == PT_PANE_SOURCE ? wider : body.width - wider;
    screen->top = pt_clamp(screen->top, screen->cursor - (body.height - 2), screen->cursor);
    screen->top = PT_MAX(screen->top, 0);
    screen->panes[PT_PANE_SOURCE].area = (struct pt_rect){0, body.y + 1, left, body.height - 1};
    screen->panes[PT_PANE_DRIVER].area =
        (struct pt_rect){left + 1, body.y + 1, body.width - left - 1, body.height - 1};
    for (struct pt_shader_pane *pane = screen->panes; pane < screen->panes + PT_PANE_COUNT; pane++)
        pane->top = pt_clamp(pane->top, 0, (int)pane->lines.count - pane->area.height);
}

struct pt_line pt_shaders_say_progress(const struct pt_shader_screen *screen, enum pt_task_id task)
{
    const struct pt_profile *profile = pt_session_profile(screen->frame->session);
    const struct pt_progress *progress = &profile->tasks[profile->current].progress;
    struct pt_line line = profile->current != task
                              ? pt_line_of("Waiting for %s", pt_task_names[profile->current])
                          : task == PT_TASK_TRIAL ? pt_line_of("Timing old and new in turn")
                                                  : pt_line_of("Asking the frame");
    if (*progress->text)
        pt_line_add(&line, ": %s", progress->text);
    if (progress->total > 1)
        pt_line_add(&line, " %u/%u", progress->done, progress->total);
    return line;
}

static void draw_cells(struct pt_rect row, enum pt_style style, const char *const cells[5])
{
    const int pipeline = (row.width - 44) / 2;
    pt_draw_name(pt_rect_row(row, 2, 0, pipeline), 0, 0, style, cells[0]);
    pt_draw_name(pt_rect_row(row, pipeline + 3, 0, 15), 0, 0, style, cells[1]);
    pt_draw_name(pt_rect_row(row, pipeline + 19, 0, 12), 0, 0, style, cells[2]);
    pt_draw_right(row, pipeline + 40, 0, style, cells[3]);
    pt_draw_name(pt_rect_row(row, pipeline + 42, 0, pipeline), 0, 0, style, cells[4]);
}

void pt_shader_list_draw(const struct pt_shader_screen *screen)
{
    const struct pt_profile *profile = pt_session_profile(screen->frame->session);
    const struct pt_rect body = screen->body;
    draw_cells(pt_rect_row(body, 0, 0, body.width), PT_FAINT,
               (const char *[]){"Pipeline", "Stage", "Id", "Bytes", "Name"});
    for (int y = 1, i = screen->top; y < body.height && i < (int)screen->rows.count; y++, i++) {
        const struct pt_shader_use use = pt_shader_at(screen, i);
        const struct pt_rect row = pt_rect_row(body, 0, y, body.width - 1);
        const enum pt_style style = i == screen->cursor ? PT_SELECTED : PT_PLAIN;
        const struct pt_line pipeline =
            pt_line_of("%u %s", use.pipeline, pt_profile_pipeline(profile, use.pipeline)->name);
        const struct pt_line bytes = pt_line_of("%" PRIu64, use.shader->bytes);
        pt_draw_fill(row, style, " ");
        pt_draw_text(row, 0, 0, style, i == screen->cursor ? pt_theme.signs->pointer : "");
        draw_cells(pt_rect_row(body, 0, y, body.width), style,
                   (const char *[]){pipeline.text, use.shader->stage, use.shader->id, bytes.text,
                                    *use.shader->name ? use.shader->name : use.shader->entry});
    }
    pt_scroll_draw(screen->top, (int)screen->rows.count,
                   (struct pt_rect){0, body.y + 1, body.width, body.height - 1});
}

static void draw_lines(const struct pt_shader_pane *pane, bool numbers)
{
    const int count = (int)pane->lines.count;
    const int margin = numbers ? pt_width(pt_line_of("%d", count).text) + 1 : 0;
    for (int y = 0; y < pane->area.height && pane->top + y < count; y++) {
        const struct pt_rect row = pt_rect_row(pane->area, 0, y, pane->area.width - 1);
        const char *line = pane->lines.items[pane->top + y];
        if (numbers)
            pt_draw_right(row, margin, 0, PT_FAINT, pt_line_of("%d", pane->top + y + 1).text);
        pt_draw_text(row, margin + 1, 0, PT_PLAIN,
                     line + pt_cells_fit(line, pane->left, pt_theme.ascii));
    }
    pt_scroll_draw(pane->top, count, pane->area);
}

void pt_shader_panes_draw(const struct pt_shader_screen *screen)
{
    const struct pt_rect rule = pt_rect_row(screen->body, 0, 0, screen->body.width);
    const struct pt_rect source = screen->panes[PT_PANE_SOURCE].area;
    pt_draw_fill(rule, PT_FAINT, pt_theme.signs->across);
    pt_draw_text(rule, source.width, 0, PT_FAINT, pt_theme.signs->tee_down);
    pt_draw_fill((struct pt_rect){source.width, source.y, 1, source.height}, PT_FAINT,
                 pt_theme.signs->down);
    for (enum pt_shader_pane_id id = 0; id < PT_PANE_COUNT; id++) {
        const struct pt_shader_pane *pane = &screen->panes[id];
        struct pt_page page = {.area = pt_rect_inset(pane->area, 1, 0)};
        pt_draw_text(pt_rect_row(rule, pane->area.x, 0, pane->area.width), 1, 0,
                     id == screen->focus ? PT_SELECTED : PT_PLAIN,
                     pt_line_of(" %s ", pane->title).text);
        if (screen->awaits_inspect && id == PT_PANE_SOURCE)
            pt_page_text(&page, 0, PT_FAINT, pt_shaders_say_progress(screen, PT_TASK_INSPECT).text);
        else if (pane->is_prose)
            pt_page_write_lines(&page, &pane->lines);
        else
            draw_lines(pane, id == PT_PANE_SOURCE);
    }
}
