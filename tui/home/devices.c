/* Draws the devices, and the window in which they are read and validated. */
#include "report/wording.h"
#include "tasks/validate_device.h"
#include "tui/home/home.h"

#define HOME(pointer) PT_OWNER(pointer, struct pt_home, device_window.view)

enum {
    MOST_LISTED = 5,
};

static struct pt_line describe(const struct pt_known_device *device)
{
    const struct pt_device_report *report = &device->report;
    struct pt_line line = pt_say_raw(*report->problem ? report->problem : pt_device_model(device));
    if (report->ready)
        line = pt_line_of("%s, %s%s", report->machine, report->has_gpu ? "" : "no GPU found, ",
                          report->system);
    return line;
}

enum pt_style pt_device_style(const struct pt_known_device *device)
{
    const struct pt_device_report *report = &device->report;
    if (pt_device_busy(device) || !(report->ready || *report->problem))
        return PT_FAINT;
    return pt_device_is_fit(device) ? PT_GOOD : PT_BAD;
}

static void draw_device(const struct pt_home *home, struct pt_rect row, size_t index,
                        enum pt_style name_style)
{
    const struct pt_known_device *device = &home->devices.items[index];
    int width = 11;
    PT_EACH (other, &home->devices)
        width = pt_clamp(pt_width(pt_say_raw(other->name).text) + 1, width, 24);
    pt_draw_name(pt_rect_row(row, 0, 0, width), 0, 0, name_style, pt_say_raw(device->name).text);
    int x = pt_draw_text(row, width + 1, 0, pt_device_style(device), pt_device_say_state(device));
    if (!pt_device_busy(device))
        pt_draw_sentence(row, x + 2, 0, PT_PLAIN, describe(device).text);
}

void pt_devices_draw(const struct pt_home *home)
{
    struct pt_rect area = home->device_rows;
    int shown = area.height - 1, hidden = (int)home->devices.count - shown;
    pt_draw_rule(pt_rect_row(area, 0, 0, area.width),
                 hidden > 0 ? pt_line_of("Devices (%d more)", hidden).text : "Devices");
    for (int i = 0; i < shown; i++)
        draw_device(home, pt_rect_row(area, 2, 1 + i, area.width - 3), (size_t)i, PT_PLAIN);
}

static struct pt_known_device *selection(const struct pt_home *home)
{
    return &home->devices.items[home->device_window.cursor];
}

static void write_checks(struct pt_page *page, const struct pt_checklist *list)
{
    static const enum pt_style styles[] = {
        [PT_CHECK_SKIPPED] = PT_FAINT, [PT_CHECK_PASSED] = PT_GOOD, [PT_CHECK_FAILED] = PT_BAD};
    const int indent = 32;
    for (size_t i = 0; i < list->checks.count; i++) {
        const struct pt_check *check = &list->checks.items[i];
        pt_draw_text(page->area, 0, page->y, styles[check->state],
                     pt_check_state_names[check->state]);
        pt_draw_text(page->area, 8, page->y, PT_STRONG, check->name);
        pt_page_text(page, indent, PT_PLAIN, check->detail);
        if (*check->fix)
            pt_page_text(page, indent, PT_ACCENT, check->fix);
    }
}

static void write_device(struct pt_page *page, const void *home)
{
    const struct pt_known_device *device = selection(home);
    const struct pt_device_report *report = &device->report;
    pt_page_field(page, "Problem", "%s", report->problem);
    pt_page_field(page, "Model", "%s", pt_device_model(device));
    pt_page_field(page, "Serial", "%s", pt_device_serial(device).text);
    pt_page_field(page, "Machine", "%s", *report->model ? "" : report->machine);
    pt_page_field(page, "System", "%s", report->system);
    if (!report->ready)
        return;
    if (!report->has_gpu)
        pt_page_field(page, "GPU", "none found, so apps would be drawn by the CPU");
    for (size_t i = 0; i < report->checklist.gpus.count; i++)
        pt_page_field(page, pt_line_of("--gpu %zu", i).text, "%s", report->checklist.gpus.items[i]);
    pt_page_field(page, "Checks", "%s", pt_device_say_checks(device).text);
    write_checks(page, &report->checklist);
}

static int listed(const struct pt_home *home)
{
    return PT_MIN((int)home->devices.count, MOST_LISTED);
}

static int first_listed(const struct pt_home *home)
{
    return PT_MAX(home->device_window.cursor - listed(home) + 1, 0);
}

static void window_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_device_window *window = &HOME(view)->device_window;
    window->area = pt_rect_centred(room, PT_MIN(room.width - 2, 110), PT_MIN(room.height, 32));
    struct pt_rect details = pt_rect_inset(window->area, 2, 1);
    details.y += listed(HOME(view)) + 1;
    details.height -= listed(HOME(view)) + 1;
    pt_pager_arrange(&window->details, details);
}

static void window_draw(const struct pt_view *view)
{
    const struct pt_home *home = HOME(view);
    struct pt_rect inside = pt_rect_inset(home->device_window.area, 2, 1);
    pt_draw_box(home->device_window.area, "Devices");
    for (int y = 0, i = first_listed(home); y < listed(home); y++, i++) {
        bool selected = i == home->device_window.cursor;
        pt_draw_text(inside, 0, y, PT_STRONG, selected ? pt_theme.signs->pointer : "");
        draw_device(home, pt_rect_row(inside, 2, y, inside.width - 2), (size_t)i,
                    selected ? PT_SELECTED : PT_PLAIN);
    }
    pt_draw_rule(pt_rect_row(inside, 0, listed(home), inside.width),
                 pt_say_raw(selection(home)->name).text);
    pt_pager_draw(&home->device_window.details);
}

static bool window_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_home *home = HOME(view);
    struct pt_device_window *window = &home->device_window;
    if ((action == PT_ACT_UP || action == PT_ACT_DOWN) && home->devices.count > 1) {
        pt_scroll_act(&window->cursor, (int)home->devices.count - 1, 1, action);
        window->details.top = 0;
    } else if (action == PT_ACT_VALIDATE && pt_device_is_validating(selection(home))) {
        pt_device_stop_validating(selection(home));
    } else if (action == PT_ACT_VALIDATE) {
        pt_device_validate(selection(home), NULL, false);
    } else if (action == PT_ACT_REFRESH) {
        pt_device_check(selection(home));
    } else if (action == PT_ACT_DEVICE) {
        home->ui->window = NULL;
    } else {
        return pt_pager_act(&window->details, action);
    }
    return true;
}

static bool window_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_home *home = HOME(view);
    struct pt_device_window *window = &home->device_window;
    bool inside = pt_rect_has(window->area, pointer->x, pointer->y);
    int row = pointer->y - window->area.y - 1;
    pt_pager_point(&window->details, pointer);
    if (inside && pointer->gesture == PT_PRESS && row >= 0 && row < listed(home))
        window->cursor = first_listed(home) + row;
    return inside;
}

static const struct pt_hint *window_hints(const struct pt_view *view)
{
    static const struct pt_hint idle[] = {{PT_ACT_VALIDATE, PT_ACT_NONE, "validate"},
                                          {PT_ACT_REFRESH, PT_ACT_NONE, "check"},
                                          {PT_ACT_UP, PT_ACT_DOWN, "select"},
                                          {PT_ACT_UP_FAST, PT_ACT_DOWN_FAST, "scroll"},
                                          {0}};
    static const struct pt_hint busy[] = {{PT_ACT_VALIDATE, PT_ACT_NONE, "stop validating"}, {0}};
    return pt_device_is_validating(selection(HOME(view))) ? busy : idle;
}

static const struct pt_view_ops window_ops = {
    .arrange = window_arrange,
    .draw = window_draw,
    .act = window_act,
    .point = window_point,
    .hints = window_hints,
};

void pt_devices_open(struct pt_home *home, bool validate)
{
    home->device_window = (struct pt_device_window){
        .view = {&window_ops},
        .cursor = (int)pt_form_fields_choice(&home->fields, &home->devices, PT_FORM_DEVICE),
        .details = {.write = write_device, .context = home}};
    home->ui->window = &home->device_window.view;
    if (validate && home->devices.count > 1)
        home->ui->message = pt_line_of("Select a device, and press %s again",
                                       pt_ui_key(home->ui, PT_ACT_VALIDATE).text);
    else if (validate && !pt_device_is_validating(selection(home)))
        pt_device_validate(selection(home), NULL, false);
}
