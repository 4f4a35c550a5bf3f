/* Draws the form, and takes its input. */
#include "tui/home/form.h"

#include "config/config.h"
#include "report/wording.h"
#include "tui/common/edit.h"

#define FORM(pointer) PT_OWNER(pointer, struct pt_form, view)

enum {
    FIRST_ROW = 2,
    VALUE_X = 22,
    CHOICE_GAP = 3,
};

static bool is_shown(const struct pt_form *form, enum pt_form_field field)
{
    return pt_form_fields_has(&form->home->fields, field);
}

static int row_of(const struct pt_form *form, enum pt_form_field field)
{
    int row = FIRST_ROW + (field == PT_FORM_START);
    for (enum pt_form_field above = 0; above < field; above++)
        row += is_shown(form, above);
    return row;
}

static bool is_choice(enum pt_form_field field)
{
    return field != PT_FORM_START && pt_form_field_infos[field].choice;
}

static bool is_text(enum pt_form_field field)
{
    return field != PT_FORM_START && field != PT_FORM_APP && !is_choice(field);
}

static void form_arrange(struct pt_view *view, struct pt_rect room)
{
    const struct pt_known_device *device = pt_form_device(FORM(view));
    FORM(view)->area = room;
    /* Until a device on ADB has been asked, a phone is likelier than a board. */
    FORM(view)->home->fields.android =
        device->report.ready ? *device->report.serial : *pt_device_serial(device).text;
    if (!is_shown(FORM(view), FORM(view)->focus))
        pt_form_focus(FORM(view), PT_FORM_APP);
}

/* NULL after the last. */
static const char *choice_at(const struct pt_home *home, enum pt_form_field field, size_t index)
{
    return pt_form_field_infos[field].choice(&home->fields, &home->devices, index);
}

static struct pt_line choice_label(const struct pt_home *home, enum pt_form_field field,
                                   size_t index)
{
    const char *choice = choice_at(home, field, index);
    bool chosen = index == pt_form_fields_choice(&home->fields, &home->devices, field);
    return choice ? pt_line_of("(%c) %s", chosen ? '*' : ' ', choice) : (struct pt_line){""};
}

/* Where the choices do not all fit, those before the chosen one give way. */
static size_t first_choice(const struct pt_form *form, enum pt_form_field field)
{
    const struct pt_home *home = form->home;
    size_t first = pt_form_fields_choice(&home->fields, &home->devices, field);
    int room = form->area.width - VALUE_X - 1 - pt_width(choice_label(home, field, first).text);
    while (first > 0 &&
           (room -= pt_width(choice_label(home, field, first - 1).text) + CHOICE_GAP) >= 0)
        first--;
    return first;
}

static void draw_choices(const struct pt_form *form, struct pt_rect row, enum pt_form_field field)
{
    const struct pt_known_device *device = pt_form_device(form);
    struct pt_line label;
    int x = 0;
    for (size_t i = first_choice(form, field);
         label = choice_label(form->home, field, i), *label.text; i++) {
        x = pt_draw_text(row, x, 0, PT_PLAIN, label.text);
        if (field == PT_FORM_DEVICE && &form->home->devices.items[i] == device)
            x = pt_draw_text(row, x + 1, 0, pt_device_style(device), pt_device_say_state(device));
        x += CHOICE_GAP;
    }
}

/* In brackets, so that it cannot pass for text where there is no colour. */
static struct pt_line say_blank(const struct pt_form_fields *fields, enum pt_form_field field)
{
    const char *app = fields->values[PT_FORM_APP].text, *blank = pt_form_field_infos[field].blank;
    const char *start = fields->values[PT_FORM_FRAME].text;
    const enum pt_profile_kind kind = pt_form_fields_kind(fields)->kind;
    static const char *const no_package[] = {[PT_KIND_FRAME] = "none yet",
                                             [PT_KIND_LIVE] = "the app on the screen",
                                             [PT_KIND_SYSTEM] = "none"};
    if (fields->android && field == PT_FORM_APP)
        blank = no_package[kind];
    if (field == PT_FORM_FILE)
        return pt_line_of("(%s-%s%s-DATE-TIME" PT_PROFILE_SUFFIX ")",
                          fields->android ? "APP"
                          : *app          ? pt_path_base(app)
                                          : "sample",
                          pt_profile_kind_names[kind],
                          kind != PT_KIND_FRAME                ? ""
                          : start[strspn(start, "0123456789")] ? "N"
                                                               : start);
    if (field == PT_FORM_FOLDER && *pt_config()->output)
        blank = pt_config()->output;
    return *blank ? pt_line_of("(%s)", blank) : (struct pt_line){""};
}

static void draw_value(const struct pt_form *form, struct pt_rect row, enum pt_form_field field)
{
    const struct pt_form_fields *fields = &form->home->fields;
    const struct pt_line *value = &fields->values[field];
    bool editing = field == form->focus && is_text(field);
    if (editing)
        pt_edit_draw(row, value, form->after);
    else
        pt_draw_name(row, 0, 0, PT_PLAIN, pt_say_raw(value->text).text);
    if (!*value->text)
        pt_draw_name(row, editing, 0, field == PT_FORM_APP ? PT_PLAIN : PT_FAINT,
                     pt_say_raw(say_blank(fields, field).text).text);
}

static void draw_field(const struct pt_form *form, enum pt_form_field field)
{
    struct pt_rect row = pt_rect_row(form->area, 0, row_of(form, field), form->area.width - 1);
    bool focused = field == form->focus;
    if (focused)
        pt_draw_text(row, 0, 0, PT_STRONG, pt_theme.signs->pointer);
    if (field == PT_FORM_START) {
        pt_draw_text(row, VALUE_X, 0, focused ? PT_SELECTED : PT_STRONG, "[ Start ]");
        return;
    }
    pt_draw_text(row, 2, 0, focused ? PT_SELECTED : PT_PLAIN, pt_form_field_infos[field].label);
    if (*form->mistake.message && field == form->faulty)
        pt_draw_text(row, VALUE_X - 2, 0, PT_BAD, "!");
    (is_choice(field) ? draw_choices : draw_value)(form, pt_rect_row(row, VALUE_X, 0, row.width),
                                                   field);
}

static void form_draw(const struct pt_view *view)
{
    const struct pt_form *form = FORM(view);
    struct pt_rect area = form->area;
    pt_draw_rule(pt_rect_row(area, 0, 0, area.width), "New profile");
    for (enum pt_form_field field = 0; field <= PT_FORM_START; field++)
        if (is_shown(form, field))
            draw_field(form, field);
    int top = row_of(form, PT_FORM_START) + 2;
    struct pt_page notes = {.area = {2, top, area.width - 3, area.height - top}};
    pt_page_text(&notes, 0, PT_FAINT,
                 form->focus == PT_FORM_START  ? "Runs the app and shows the profile as it is made."
                 : form->focus == PT_FORM_KIND ? pt_form_fields_kind(&form->home->fields)->help
                                               : pt_form_field_infos[form->focus].help);
    if (*form->mistake.message) {
        pt_draw_text(notes.area, 0, notes.y, PT_BAD, "!");
        pt_page_text(&notes, 2, PT_BAD, form->mistake.message);
    }
}

static void choose(struct pt_form *form, size_t index)
{
    const char *choice = choice_at(form->home, form->focus, index);
    if (choice)
        form->home->fields.values[form->focus] = pt_line_of("%s", choice);
    struct pt_known_device *device = pt_form_device(form);
    if (*device->plug.state && !device->report.ready && !*device->report.problem)
        pt_device_check(device);
}

static void change_choice(struct pt_form *form, pt_key key)
{
    const struct pt_home *home = form->home;
    size_t index = pt_form_fields_choice(&home->fields, &home->devices, form->focus);
    if (key == PT_KEY_LEFT && index > 0)
        choose(form, index - 1);
    else if (key == ' ' && !choice_at(home, form->focus, index + 1))
        choose(form, 0);
    else if (key == ' ' || key == PT_KEY_RIGHT)
        choose(form, index + 1);
}

/* Characters are taken on every row, so that a letter never acts by surprise. */
static bool form_type(struct pt_view *view, pt_key key)
{
    struct pt_form *form = FORM(view);
    if (is_text(form->focus))
        return pt_edit_type(&form->home->fields.values[form->focus], &form->after, key);
    if (is_choice(form->focus)) {
        change_choice(form, key);
    } else if (form->focus == PT_FORM_APP && pt_key_is_character(key)) {
        pt_picker_open(form);
        if (key != ' ')
            form->picker.view.ops->type(&form->picker.view, key);
    }
    return pt_key_is_character(key);
}

static void step_focus(struct pt_form *form, bool down)
{
    const unsigned rows = PT_FORM_START + 1;
    do
        pt_form_focus(form, (form->focus + (down ? 1 : rows - 1)) % rows);
    while (!is_shown(form, form->focus));
}

static bool form_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_form *form = FORM(view);
    if (action == PT_ACT_DOWN || action == PT_ACT_NEXT_PANEL)
        step_focus(form, true);
    else if (action == PT_ACT_UP || action == PT_ACT_PREVIOUS_PANEL)
        step_focus(form, false);
    else if (action == PT_ACT_UP_FAST || action == PT_ACT_FIRST)
        pt_form_focus(form, 0);
    else if (action == PT_ACT_DOWN_FAST || action == PT_ACT_LAST)
        pt_form_focus(form, PT_FORM_START);
    else if (action == PT_ACT_OPEN)
        (form->focus == PT_FORM_APP ? pt_picker_open : pt_form_start)(form);
    else if (action == PT_ACT_BACK)
        form->home->ui->leaving = true;
    else
        return false;
    return true;
}

static void press_choices(struct pt_form *form, int x)
{
    struct pt_line label;
    for (size_t i = first_choice(form, form->focus);
         x >= 0 && (label = choice_label(form->home, form->focus, i), *label.text); i++) {
        x -= pt_width(label.text) + CHOICE_GAP;
        if (x < 0)
            choose(form, i);
    }
}

static bool form_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_form *form = FORM(view);
    for (enum pt_form_field field = 0; pointer->gesture == PT_PRESS && field <= PT_FORM_START;
         field++) {
        if (!is_shown(form, field) || pointer->y != row_of(form, field))
            continue;
        pt_form_focus(form, field);
        if (is_choice(field))
            press_choices(form, pointer->x - VALUE_X);
        else if (!is_text(field))
            form_act(view, PT_ACT_OPEN);
        break;
    }
    return true;
}

static bool form_has_action(const struct pt_view *view, enum pt_key_action action)
{
    (void)view;
    return action == PT_ACT_OPEN || action == PT_ACT_NEXT_PANEL ||
           action == PT_ACT_PREVIOUS_PANEL || pt_action_scrolls(action);
}

static const struct pt_hint *form_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[][3] = {
        {{PT_ACT_OPEN, PT_ACT_NONE, "start"}, {PT_ACT_UP, PT_ACT_DOWN, "field"}},
        {{PT_ACT_OPEN, PT_ACT_NONE, "pick the app"}, {PT_ACT_UP, PT_ACT_DOWN, "field"}},
    };
    return hints[FORM(view)->focus == PT_FORM_APP];
}

static void form_poll(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES])
{
    pt_home_poll(FORM(view)->home, sources);
}

static bool form_pump(struct pt_view *view)
{
    struct pt_form *form = FORM(view);
    bool changed = pt_home_pump(form->home);
    if (changed && form->home->ui->window == &form->picker.view)
        pt_picker_fill(form);
    return changed;
}

static const struct pt_view_ops form_ops = {
    .scope = PT_SCOPE_HOME,
    .has_action = form_has_action,
    .mouse_help = "Click a field, a choice or Start.",
    .arrange = form_arrange,
    .draw = form_draw,
    .type = form_type,
    .act = form_act,
    .point = form_point,
    .hints = form_hints,
    .poll = form_poll,
    .pump = form_pump,
};

void pt_form_run(struct pt_home *home)
{
    struct pt_form form = {.view = {&form_ops}, .home = home, .focus = PT_FORM_APP};
    home->unsaved = false;
    pt_ui_run(home->ui, &form.view);
    pt_form_fields_remember(&home->fields);
    pt_strings_free(&form.retry.log);
    PT_VEC_FREE(&form.picker.rows);
    pt_home_rescan(home);
    if (home->unsaved)
        pt_home_show_trouble(home, "Not saved");
}
