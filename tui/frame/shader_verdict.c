/* Draws what came of an edit: its errors, or its verdict above the three pictures. */
#include "report/diff.h"
#include "report/wording.h"
#include "tui/frame/shaders.h"

#include <string.h>
#include <unistd.h>

#define SCREEN(pointer) PT_OWNER(pointer, struct pt_shader_screen, verdict.window)

static const char *const picture_names[PT_TRIAL_PICTURES] = {"Old", "New", "Difference"};

static void write_field(struct pt_page *page, const char *name, enum pt_style style,
                        const char *text)
{
    pt_draw_text(pt_rect_row(page->area, 0, page->y, page->name_width), 0, 0, PT_FAINT, name);
    pt_page_text(page, page->name_width, style, text);
}

static enum pt_style style_of(enum pt_judgement judgement)
{
    return judgement == PT_FASTER    ? PT_GOOD
           : judgement == PT_SLOWER  ? PT_BAD
           : judgement == PT_UNSOUND ? PT_WARNING
                                     : PT_STRONG;
}

static void write_change(struct pt_page *page, const char *heading, const char *name,
                         const struct pt_difference *row)
{
    const struct pt_diff_cells cells = pt_say_difference(row, pt_theme.ascii);
    struct pt_line line = pt_cells_shorten(name, 40, pt_theme.ascii);
    if (isnan(row->ratio.value))
        pt_line_add(&line, ": no times");
    else
        pt_line_add(&line, ": %s, %s (%s)", cells.text[PT_COLUMN_VERDICT],
                    cells.text[PT_COLUMN_CHANGE], cells.text[PT_COLUMN_INTERVAL]);
    if (!isnan(row->ratio.value) && row->judgement != PT_UNSOUND)
        pt_line_add(&line, ", %s %s %s", cells.text[PT_COLUMN_BEFORE], pt_theme.ascii ? "->" : "→",
                    cells.text[PT_COLUMN_AFTER]);
    write_field(page, heading, style_of(row->judgement), line.text);
}

static bool uses(const struct pt_profile *profile, const struct pt_stage *stage, const char *id)
{
    PT_EACH (number, &stage->work->pipelines) {
        const struct pt_pipeline *pipeline = pt_profile_pipeline(profile, *number);
        for (size_t i = 0; pipeline && i < pipeline->shaders.count; i++)
            if (strcmp(pipeline->shaders.items[i].id, id) == 0)
                return true;
    }
    return false;
}

/* The stages that have the shader, and any other that has clearly changed. */
static void write_stages(struct pt_page *page, const struct pt_shader_screen *screen)
{
    const struct pt_diff *diff = screen->verdict.diff;
    const char *id = pt_shader_at(screen, screen->verdict.row).shader->id;
    const struct pt_summary *named = screen->frame->summary;
    const struct pt_summary *after = diff->sides[PT_AFTER];
    PT_EACH (row, &diff->stages) {
        const struct pt_stage *stage = row->stages[PT_AFTER];
        if (!stage || !(uses(after->profile, stage, id) || row->judgement == PT_FASTER ||
                        row->judgement == PT_SLOWER))
            continue;
        const struct pt_line counters = pt_say_counter_changes(diff, row, pt_theme.ascii);
        const size_t index = (size_t)(stage - after->stages.items);
        write_change(page, pt_line_of("Stage %zu", index).text,
                     index < named->stages.count ? named->stages.items[index].name : row->name,
                     row);
        pt_page_field(page, "", "%s", counters.text);
    }
}

static void write_diff(struct pt_page *page, const struct pt_shader_screen *screen)
{
    const struct pt_shader_verdict *verdict = &screen->verdict;
    const struct pt_diff *diff = verdict->diff;
    write_change(page, "Frame", diff->total.name, &diff->total);
    write_field(page, "Picture", diff->picture.verdict == PT_PICTURES_SAME ? PT_GOOD : PT_WARNING,
                pt_say_picture_change(&diff->picture).text);
    write_stages(page, screen);
    PT_EACH (line, &verdict->statistics)
        write_field(page, line == verdict->statistics.items ? "Statistics" : "", PT_PLAIN, *line);
    PT_EACH (warning, &diff->warnings)
        write_field(page, "!", PT_WARNING, *warning);
    pt_page_field(page, "Method", "A is the old shader, and B the new. Intervals are 99%%. %s",
                  pt_say_diff_method(diff).text);
}

static void write_verdict(struct pt_page *page, const void *context)
{
    const struct pt_shader_screen *screen = context;
    const struct pt_shader_verdict *verdict = &screen->verdict;
    page->name_width = 12;
    if (verdict->diff)
        write_diff(page, screen);
    else if (screen->awaits_trial)
        write_field(page, "Compiled", PT_PLAIN,
                    pt_shaders_say_progress(screen, PT_TASK_TRIAL).text);
    else
        write_field(page, "No verdict", PT_BAD, verdict->failure.message);
    if (access(verdict->file.text, F_OK) == 0)
        pt_page_field(page, "Your edit", "%s", pt_say_raw(verdict->file.text).text);
}

static bool has_pictures(const struct pt_shader_verdict *verdict)
{
    return verdict->diff && verdict->difference.count;
}

static struct pt_scaled_image image_of(const struct pt_shader_verdict *verdict,
                                       enum pt_trial_picture which, struct pt_rect room)
{
    const struct pt_replay *shot = pt_profile_screenshot(
        verdict->diff->sides[which == PT_TRIAL_NEW ? PT_AFTER : PT_BEFORE]->profile);
    return pt_image_fit(which == PT_TRIAL_DIFFERENCE ? verdict->difference.items : shot->rgb.items,
                        shot->picture.width, shot->picture.height, room, &PT_WHOLE_VIEWPORT);
}

static struct pt_rect place_of(struct pt_rect pictures, enum pt_trial_picture which)
{
    const int width = pictures.width / PT_TRIAL_PICTURES;
    return (struct pt_rect){(int)which * width + 1, pictures.y + 1, width - 1, pictures.height - 1};
}

void pt_verdict_arrange(struct pt_shader_screen *screen)
{
    struct pt_shader_verdict *verdict = &screen->verdict;
    const struct pt_rect body = screen->body;
    const struct pt_rect most = {.width = body.width, .height = body.height / 2};
    const int rows = has_pictures(verdict)
                         ? image_of(verdict, PT_TRIAL_OLD, place_of(most, 0)).area.height + 1
                         : 0;
    verdict->pictures = (struct pt_rect){0, body.y + body.height - rows, body.width, rows};
    verdict->text.write = write_verdict;
    verdict->text.context = screen;
    pt_pager_arrange(&verdict->text,
                     (struct pt_rect){1, body.y + 1, body.width - 1, body.height - rows - 1});
}

void pt_verdict_draw(const struct pt_shader_screen *screen)
{
    const struct pt_shader_verdict *verdict = &screen->verdict;
    pt_draw_rule(pt_rect_row(screen->body, 0, 0, screen->body.width), "Verdict");
    pt_pager_draw(&verdict->text);
    for (enum pt_trial_picture which = 0; has_pictures(verdict) && which < PT_TRIAL_PICTURES;
         which++) {
        const struct pt_rect place = place_of(verdict->pictures, which);
        const struct pt_scaled_image image = image_of(verdict, which, place);
        pt_draw_rule(pt_rect_row(verdict->pictures, place.x, 0, place.width), picture_names[which]);
        pt_image_draw(&image);
    }
}

/* ---- One picture in a window ---- */

static void window_arrange(struct pt_view *view, struct pt_rect room)
{
    SCREEN(view)->verdict.window_area = room;
}

static bool window_pixels(const struct pt_view *view, struct pt_scaled_image *out)
{
    const struct pt_shader_verdict *verdict = &SCREEN(view)->verdict;
    *out = image_of(verdict, verdict->enlarged, pt_rect_inset(verdict->window_area, 1, 1));
    return true;
}

static void window_draw(const struct pt_view *view)
{
    const struct pt_shader_verdict *verdict = &SCREEN(view)->verdict;
    struct pt_scaled_image image;
    struct pt_line title = pt_line_of("%s", picture_names[verdict->enlarged]);
    if (verdict->enlarged == PT_TRIAL_DIFFERENCE && verdict->diff->picture.changed)
        pt_line_add(&title, ": black is the same, white is %u of 255", verdict->diff->picture.most);
    if (verdict->enlarged == PT_TRIAL_DIFFERENCE && verdict->diff->picture.varying)
        pt_line_add(&title, "; blue varies by itself");
    window_pixels(view, &image);
    pt_draw_box(verdict->window_area, title.text);
    pt_image_draw(&image);
}

static bool window_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_shader_verdict *verdict = &SCREEN(view)->verdict;
    if (action == PT_ACT_LEFT || action == PT_ACT_RIGHT)
        verdict->enlarged =
            (verdict->enlarged + (action == PT_ACT_RIGHT ? 1 : PT_TRIAL_PICTURES - 1)) %
            PT_TRIAL_PICTURES;
    else if (action == PT_ACT_TRIAL_PICTURES)
        SCREEN(view)->frame->ui->window = NULL;
    else
        return false;
    return true;
}

static bool window_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    (void)view;
    (void)pointer;
    return false;
}

static const struct pt_hint *window_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {{PT_ACT_LEFT, PT_ACT_RIGHT, "old, new, difference"},
                                           {0}};
    (void)view;
    return hints;
}

void pt_verdict_enlarge(struct pt_shader_screen *screen)
{
    static const struct pt_view_ops ops = {.arrange = window_arrange,
                                           .draw = window_draw,
                                           .act = window_act,
                                           .point = window_point,
                                           .hints = window_hints,
                                           .pixels = window_pixels};
    struct pt_ui *ui = screen->frame->ui;
    if (!has_pictures(&screen->verdict)) {
        ui->message = pt_line_of("There are no pictures to compare");
        return;
    }
    screen->verdict.window.ops = &ops;
    pt_graphics_ask(&ui->graphics);
    ui->window = &screen->verdict.window;
}
