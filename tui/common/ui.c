#include "tui/common/ui.h"

#include "base/signals.h"
#include "config/config.h"
#include "tui/common/terminal.h"

#include <curses.h>
#include <unistd.h>

bool pt_ui_start(struct pt_ui *ui, bool ascii, struct pt_error *err)
{
    *ui = (struct pt_ui){.keymap = pt_config()->keymap};
    return pt_terminal_start(ascii, err);
}

void pt_ui_stop(struct pt_ui *ui)
{
    pt_graphics_hide(&ui->graphics);
    pt_terminal_stop();
}

static bool too_small(void)
{
    return COLS < PT_LEAST_COLUMNS || LINES < PT_LEAST_ROWS;
}

static void arrange(const struct pt_ui *ui)
{
    struct pt_rect room = {0, 0, PT_MAX(COLS, PT_LEAST_COLUMNS), PT_MAX(LINES, PT_LEAST_ROWS) - 1};
    ui->screen->ops->arrange(ui->screen, room);
    if (ui->window)
        ui->window->ops->arrange(ui->window, room);
}

static void write_too_small(struct pt_page *page, const void *context)
{
    (void)context;
    pt_page_print(page, PT_STRONG, "The terminal is too small: %dx%d. passtime needs %dx%d.", COLS,
                  LINES, PT_LEAST_COLUMNS, PT_LEAST_ROWS);
}

void pt_ui_paint(struct pt_ui *ui)
{
    struct pt_scaled_image image;
    bool has_pixels = false;
    erase();
    if (too_small()) {
        pt_pager_draw(&(struct pt_pager){.write = write_too_small, .area = {0, 0, COLS, LINES}});
    } else {
        arrange(ui);
        ui->screen->ops->draw(ui->screen);
        if (ui->window) {
            ui->window->ops->draw(ui->window);
            has_pixels = ui->window->ops->pixels && ui->window->ops->pixels(ui->window, &image);
        }
        pt_ui_draw_footer(ui, (struct pt_rect){0, LINES - 1, COLS, 1});
    }
    pt_graphics_refresh(&ui->graphics, has_pixels ? &image : NULL);
}

static void repaint(struct pt_ui *ui)
{
    pt_graphics_hide(&ui->graphics);
    clearok(curscr, TRUE);
}

void pt_ui_act(struct pt_ui *ui, enum pt_key_action action)
{
    arrange(ui);
    struct pt_view *view = pt_ui_top(ui);
    if (view->ops->act(view, action))
        return;
    if (action == PT_ACT_REDRAW)
        repaint(ui);
    else if (action == PT_ACT_HELP)
        pt_ui_open_help(ui);
    else if (ui->window && (action == PT_ACT_BACK || action == PT_ACT_QUIT ||
                            action == PT_ACT_OPEN || action == PT_ACT_CAUSE))
        ui->window = NULL;
    else if (action == PT_ACT_QUIT)
        ui->leaving = true;
}

static void point(struct pt_ui *ui, const struct pt_pointer *pointer)
{
    arrange(ui);
    ui->prompt.line = NULL;
    if (!ui->window)
        ui->screen->ops->point(ui->screen, pointer);
    else if (!ui->window->ops->point(ui->window, pointer) && pointer->gesture == PT_PRESS)
        ui->window = NULL;
}

static void take_key(struct pt_ui *ui, pt_key key)
{
    struct pt_view *view = pt_ui_top(ui);
    if (ui->prompt.line)
        pt_ui_type(ui, key);
    else if (!view->ops->type || !view->ops->type(view, key))
        pt_ui_act(ui, pt_keymap_find(&ui->keymap,
                                     (view->ops->scope ? view : ui->screen)->ops->scope, key));
}

static void take_input(struct pt_ui *ui)
{
    const struct pt_input *input = &ui->input;
    if (input->kind == PT_INPUT_KEY || input->kind == PT_INPUT_POINTER)
        ui->message.text[0] = '\0';
    if (input->kind == PT_INPUT_KEY)
        take_key(ui, input->key);
    else if (input->kind == PT_INPUT_POINTER && !too_small())
        point(ui, &input->pointer);
    else if (input->kind == PT_INPUT_ANSWER)
        pt_graphics_take_answer(&ui->graphics, input->sequence);
    else if (input->kind == PT_INPUT_RESIZE)
        repaint(ui);
}

static int timeout_ms(const struct pt_view *screen)
{
    return screen->ops->timeout_ms ? screen->ops->timeout_ms(screen) : -1;
}

/* True if the screen must be redrawn. */
static bool await(struct pt_ui *ui)
{
    const struct pt_view_ops *ops = ui->screen->ops;
    struct pollfd fds[2 + PT_VIEW_SOURCES] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = pt_signals_fd(), .events = POLLIN},
    };
    for (size_t i = 2; i < PT_COUNT(fds); i++)
        fds[i].fd = -1;
    if (ops->poll)
        ops->poll(ui->screen, fds + 2);
    bool resumed = pt_terminal_wait(fds, PT_COUNT(fds), timeout_ms(ui->screen));
    if (resumed)
        repaint(ui);
    if (fds[0].revents & (POLLHUP | POLLERR | POLLNVAL) || (fds[1].revents && pt_signals_take()))
        ui->ending = true;
    bool is_due = timeout_ms(ui->screen) == 0;
    for (size_t i = 2; i < PT_COUNT(fds); i++)
        is_due |= fds[i].revents != 0;
    return (is_due && ops->pump(ui->screen)) || resumed;
}

void pt_ui_run(struct pt_ui *ui, struct pt_view *screen)
{
    struct pt_view *below = ui->screen;
    ui->screen = screen;
    ui->depth++;
    for (bool stale = true; !ui->leaving && !ui->ending;) {
        /* All that has come is taken before one drawing, so held keys never queue up. */
        if (pt_input_read(&ui->input)) {
            stale |= ui->input.kind != PT_INPUT_IGNORED;
            take_input(ui);
        } else if (stale) {
            pt_ui_paint(ui);
            stale = false;
        } else {
            stale = await(ui);
        }
    }
    ui->depth--;
    ui->screen = below;
    ui->window = NULL;
    ui->prompt.line = NULL;
    ui->leaving = false;
}
