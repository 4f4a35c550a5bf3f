#include "tui/frame/draws.h"

#include "base/text.h"
#include "report/draws.h"
#include "report/figure.h"
#include "report/wording.h"

#define SCREEN(pointer) PT_OWNER(pointer, struct pt_draws_screen, view)

enum {
    NOTE_ROWS = 5,
    WIDEST = 140, /* of a row, so that the eye gets from a name to its figures */
};

static const struct pt_stage *stage_of(const struct pt_draws_screen *screen)
{
    return &screen->frame->summary->stages.items[screen->stage];
}

static void fill(struct pt_draws_screen *screen)
{
    struct pt_frame_screen *frame = screen->frame;
    screen->table.filter = screen->filter.text;
    if (frame->out_of_memory ||
        !pt_draw_table_fill(&screen->table, frame->summary->profile, stage_of(screen)->work)) {
        frame->out_of_memory = frame->ui->leaving = true;
        screen->table.count = 0;
    }
    screen->cursor = pt_clamp(screen->cursor, 0, (int)screen->table.count - 1);
}

static void refill(void *context)
{
    struct pt_draws_screen *screen = context;
    screen->cursor = screen->top = 0;
    fill(screen);
}

/* ---- Counting ---- */

static void count(struct pt_draws_screen *screen);

static void relaunch(void *frame)
{
    struct pt_frame_screen *own = frame;
    pt_session_allow_relaunch(own->session);
    count(SCREEN(own->ui->screen));
}

static void note_failure(struct pt_draws_screen *screen, const char *why)
{
    screen->failure = pt_line_of("The draws were not counted: %s", pt_say_raw(why).text);
    pt_ask_to_relaunch(screen->frame, PT_TASK_DRAWS, relaunch);
}

/* Call it whenever the frame has a new summary. */
static void follow(struct pt_draws_screen *screen)
{
    const struct pt_task_status *status =
        &pt_session_profile(screen->frame->session)->tasks[PT_TASK_DRAWS].status;
    fill(screen);
    if (screen->table.list)
        screen->failure.text[0] = '\0';
    if (!screen->awaits_counts || status->state < PT_TASK_DONE)
        return;
    screen->awaits_counts = false;
    if (status->state != PT_TASK_DONE)
        note_failure(screen, *status->message ? status->message : "the task was cancelled");
}

static void count(struct pt_draws_screen *screen)
{
    struct pt_frame_screen *frame = screen->frame;
    struct pt_error err;
    screen->failure.text[0] = '\0';
    screen->awaits_counts = pt_session_count_draws(frame->session, stage_of(screen)->work, &err);
    if (!screen->awaits_counts)
        note_failure(screen, err.message);
    pt_frame_update(frame);
    follow(screen);
}

/* ---- Drawing ---- */

static void write_selection(struct pt_page *page, const struct pt_draws_screen *screen)
{
    const struct pt_draw_table *table = &screen->table;
    const struct pt_draw_row row = pt_draw_table_row(table, (size_t)screen->cursor);
    const struct pt_pipeline *pipeline = pt_profile_pipeline(table->profile, row.pipeline);
    struct pt_line line = pt_line_of(row.draws == 1 ? "Draw %u" : "From draw %u", row.first + 1);
    if (pipeline)
        pt_line_add(&line, ", pipeline %u%s%s:", row.pipeline, *pipeline->name ? " " : "",
                    pipeline->name);
    for (size_t i = 0; pipeline && i < pipeline->shaders.count; i++)
        pt_line_add(&line, " %s %s", pipeline->shaders.items[i].stage,
                    pipeline->shaders.items[i].id);
    pt_draw_sentence(pt_page_row(page), 0, 0, PT_PLAIN, line.text);
}

static void write_notes(struct pt_page *page, const void *context)
{
    const struct pt_draws_screen *screen = context;
    const struct pt_line answer =
        pt_say_answer(screen->frame->summary, stage_of(screen), pt_theme.ascii);
    const struct pt_line notes = pt_say_draw_notes(&screen->table, answer.text);
    if (screen->table.count)
        write_selection(page, screen);
    if (*notes.text)
        pt_page_text(page, 0, PT_WARNING, notes.text);
    if (*answer.text)
        pt_page_text(page, 0, PT_STRONG, answer.text);
    else if (screen->table.count)
        pt_page_print(page, PT_FAINT, "%s measures the times.",
                      pt_ui_key(screen->frame->ui, PT_ACT_EXPLAIN).text);
}

static void draws_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_draws_screen *screen = SCREEN(view);
    const int width = PT_MIN(room.width, WIDEST), height = room.height - 3 - NOTE_ROWS;
    screen->title = pt_rect_row(room, 0, 0, room.width);
    screen->headings = pt_rect_row(room, 1, 1, width - 2);
    screen->rows = (struct pt_rect){0, 2, width, height};
    pt_pager_arrange(&screen->notes,
                     (struct pt_rect){1, room.height - NOTE_ROWS, room.width - 1, NOTE_ROWS});
    if (screen->reveal)
        screen->top = pt_clamp(screen->top, screen->cursor + 1 - height, screen->cursor);
    screen->reveal = false;
    screen->top = pt_clamp(screen->top, 0, (int)screen->table.count - height);
}

static void draw_title(const struct pt_draws_screen *screen)
{
    static const char *const groupings[] = {"", ", by pipeline", ", by fragment shader"};
    const struct pt_stage *stage = stage_of(screen);
    const struct pt_figure time = pt_figure_time(stage->duration, pt_theme.ascii);
    const size_t draws = screen->table.list ? screen->table.list->draws.count : stage->work->draws;
    struct pt_line facts = pt_line_of("%s %s%s, %zu draw%s%s", time.value, time.margin,
                                      screen->frame->summary->sound ? "" : " UNSOUND", draws,
                                      pt_plural(draws), groupings[screen->table.grouping]);
    if (*screen->filter.text)
        pt_line_add(&facts, ", filter: %s",
                    pt_cells_shorten(screen->filter.text, 12, pt_theme.ascii).text);
    const int x = pt_draw_name(
        pt_rect_row(screen->title, 0, 0, screen->title.width - pt_width(facts.text) - 3), 1, 0,
        PT_STRONG, pt_line_of("Stage %zu: %s", screen->stage, stage->name).text);
    pt_draw_text(screen->title, x + 2, 0, PT_PLAIN, facts.text);
}

static void write_absence(struct pt_page *page, const void *context)
{
    const struct pt_draws_screen *screen = context;
    const struct pt_task *task = &screen->table.profile->tasks[PT_TASK_DRAWS];
    if (screen->table.list || *screen->failure.text)
        pt_page_text(page, 2, PT_PLAIN,
                     screen->table.list ? "Nothing matches." : screen->failure.text);
    else
        pt_page_print(page, PT_PLAIN, "  Counting the draws... %s",
                      task->status.state == PT_TASK_QUEUED ? "after the other tasks"
                                                           : task->progress.text);
}

/* Most of a row is blank, as the screen is already. */
static void draw_words(struct pt_rect area, int x, int y, struct pt_line line)
{
    for (char *word = line.text; *word;) {
        const size_t blanks = strspn(word, " ");
        word += blanks;
        char *end = word + strcspn(word, " ");
        const char next = *end;
        *end = '\0';
        x = pt_draw_text(area, x + (int)blanks, y, PT_PLAIN, word);
        *end = next;
        word = end;
    }
}

static void draws_draw(const struct pt_view *view)
{
    const struct pt_draws_screen *screen = SCREEN(view);
    const struct pt_draw_table *table = &screen->table;
    const struct pt_rect area = screen->rows;
    const int cells = screen->headings.width;
    draw_title(screen);
    pt_draw_text(screen->headings, 0, 0, PT_ACCENT,
                 pt_say_draw_headings(table, cells, pt_theme.ascii).text);
    if (!table->count)
        pt_pager_draw(&(struct pt_pager){.write = write_absence, .context = screen, .area = area});
    for (int y = 0; y < area.height && screen->top + y < (int)table->count; y++) {
        const struct pt_draw_row row = pt_draw_table_row(table, (size_t)screen->top + (size_t)y);
        const struct pt_line line = pt_say_draw_row(table, &row, cells, pt_theme.ascii);
        if (screen->top + y == screen->cursor)
            pt_draw_text(area, pt_draw_text(area, 0, y, PT_SELECTED, pt_theme.signs->pointer), y,
                         PT_SELECTED, line.text);
        else
            draw_words(area, 1, y, line);
    }
    pt_scroll_draw(screen->top, (int)table->count, area);
    pt_draw_fill(pt_rect_row((struct pt_rect){0, area.y + area.height, screen->title.width, 1}, 0,
                             0, screen->title.width),
                 PT_FAINT, pt_theme.signs->across);
    pt_pager_draw(&screen->notes);
}

/* ---- Input ---- */

static void open_row(struct pt_draws_screen *screen, enum pt_key_action action)
{
    struct pt_frame_screen *frame = screen->frame;
    if (!screen->table.list && !screen->awaits_counts)
        count(screen);
    if (!screen->table.count)
        return;
    const struct pt_draw_row row = pt_draw_table_row(&screen->table, (size_t)screen->cursor);
    if (action != PT_ACT_PICTURE)
        pt_open_shaders(frame, screen->stage, row.pipeline);
    else if (row.draws == 1)
        pt_open_picture(frame, screen->stage, row.first);
    else
        frame->ui->message = pt_line_of("That row has several draws; %s shows each",
                                        pt_ui_key(frame->ui, PT_ACT_ROLL_UP).text);
}

static bool change_rows(struct pt_draws_screen *screen, enum pt_key_action action)
{
    struct pt_draw_table *table = &screen->table;
    if (action == PT_ACT_SORT) {
        table->order = (table->order + 1) % PT_DRAW_FIGURES;
        table->reversed = false;
    } else if (action == PT_ACT_REVERSE) {
        table->reversed = !table->reversed;
    } else if (action == PT_ACT_ROLL_UP) {
        table->grouping = (table->grouping + 1) % PT_DRAW_GROUPINGS;
    } else if (action == PT_ACT_FILTER) {
        screen->frame->ui->prompt = (struct pt_prompt){
            .label = "Filter:", .line = &screen->filter, .changed = refill, .context = screen};
    } else if (action == PT_ACT_BACK && *screen->filter.text) {
        screen->filter.text[0] = '\0';
    } else {
        return false;
    }
    refill(screen);
    return true;
}

static bool draws_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_draws_screen *screen = SCREEN(view);
    struct pt_frame_screen *frame = screen->frame;
    if (pt_scroll_act(&screen->cursor, (int)screen->table.count - 1, screen->rows.height, action)) {
        screen->reveal = true;
        return true;
    }
    if (change_rows(screen, action))
        return true;
    switch (action) {
    case PT_ACT_UNFOLD:
    case PT_ACT_SHADERS:
    case PT_ACT_PICTURE:
        open_row(screen, action);
        break;
    case PT_ACT_EXPLAIN:
        pt_request_draw_times(frame, screen->stage);
        break;
    case PT_ACT_TASKS:
        pt_open_tasks(frame);
        break;
    case PT_ACT_BACK:
        frame->ui->leaving = true;
        return true;
    default:
        return false;
    }
    follow(screen);
    return true;
}

static bool draws_has_action(const struct pt_view *view, enum pt_key_action action)
{
    (void)view;
    return pt_action_scrolls(action) || action == PT_ACT_SORT || action == PT_ACT_REVERSE ||
           action == PT_ACT_ROLL_UP || action == PT_ACT_FILTER || action == PT_ACT_UNFOLD ||
           action == PT_ACT_SHADERS || action == PT_ACT_PICTURE || action == PT_ACT_EXPLAIN ||
           action == PT_ACT_TASKS || action == PT_ACT_CANCEL_TASK || action == PT_ACT_RERUN_TASK;
}

static bool draws_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_draws_screen *screen = SCREEN(view);
    struct pt_draw_table *table = &screen->table;
    if (pt_pointer_is_for(pointer, screen->notes.area)) {
        pt_pager_point(&screen->notes, pointer);
    } else if (pt_scroll_point(&screen->top, (int)table->count, screen->rows, pointer) ||
               pointer->gesture != PT_PRESS) {
        return true;
    } else if (pt_pointer_is_for(pointer, screen->headings)) {
        const enum pt_draw_figure order =
            pt_draw_figure_at(screen->headings.width, pointer->x - screen->headings.x);
        table->reversed = order == table->order && !table->reversed;
        table->order = order;
        refill(screen);
    } else if (pt_pointer_is_for(pointer, screen->rows)) {
        screen->cursor =
            pt_clamp(screen->top + pointer->y - screen->rows.y, 0, (int)table->count - 1);
    }
    return true;
}

static const struct pt_hint *draws_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {
        {PT_ACT_UNFOLD, PT_ACT_NONE, "shaders"},  {PT_ACT_EXPLAIN, PT_ACT_NONE, "times"},
        {PT_ACT_PICTURE, PT_ACT_NONE, "pixels"},  {PT_ACT_SORT, PT_ACT_NONE, "sort"},
        {PT_ACT_ROLL_UP, PT_ACT_NONE, "roll up"}, {PT_ACT_FILTER, PT_ACT_NONE, "filter"},
        {PT_ACT_UP, PT_ACT_DOWN, "select"},       {0}};
    static const struct pt_hint retry[] = {{PT_ACT_UNFOLD, PT_ACT_NONE, "try again"}, {0}};
    return *SCREEN(view)->failure.text ? retry : hints;
}

static void draws_poll(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES])
{
    const struct pt_view *below = &SCREEN(view)->frame->view;
    below->ops->poll(below, sources);
}

static bool draws_pump(struct pt_view *view)
{
    struct pt_view *below = &SCREEN(view)->frame->view;
    const bool changed = below->ops->pump(below);
    follow(SCREEN(view));
    return changed;
}

void pt_draws_init(struct pt_draws_screen *screen, struct pt_frame_screen *frame, size_t stage)
{
    static const struct pt_view_ops ops = {
        .scope = PT_SCOPE_FRAME,
        .has_action = draws_has_action,
        .mouse_help = "Click a draw to select it, or a heading to sort. The wheel scrolls.",
        .arrange = draws_arrange,
        .draw = draws_draw,
        .act = draws_act,
        .point = draws_point,
        .hints = draws_hints,
        .poll = draws_poll,
        .pump = draws_pump,
    };
    *screen = (struct pt_draws_screen){.view = {&ops},
                                       .frame = frame,
                                       .stage = stage,
                                       .table.order = PT_DRAW_NUMBER,
                                       .notes = {.write = write_notes, .context = screen}};
    fill(screen);
}

void pt_draws_free(struct pt_draws_screen *screen)
{
    pt_draw_table_free(&screen->table);
}

void pt_open_draws(struct pt_frame_screen *frame, size_t stage)
{
    struct pt_draws_screen screen;
    frame->chosen = true;
    pt_draws_init(&screen, frame, stage);
    if (!screen.table.list)
        count(&screen);
    pt_ui_run(frame->ui, &screen.view);
    pt_draws_free(&screen);
    frame->ui->leaving = frame->out_of_memory;
}
