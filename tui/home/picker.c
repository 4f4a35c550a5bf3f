/* The window that picks the app: the sample, a preset, a recent command, a program or a typed path.
 */
#include "config/words.h"
#include "report/wording.h"
#include "tui/common/edit.h"
#include "tui/home/form.h"

#include <string.h>

#define FORM(pointer) PT_OWNER(pointer, struct pt_form, picker.view)

/* How well a program's name matches; the list has them in this order. */
enum match {
    MATCH_WHOLE,
    MATCH_START,
    MATCH_PART,
    MATCH_NONE,
};

static enum match match_of(const char *name, const char *filter)
{
    const char *found = strcasestr(name, filter);
    if (found == name)
        return strcmp(name, filter) == 0 ? MATCH_WHOLE : MATCH_START;
    return found ? MATCH_PART : MATCH_NONE;
}

static struct pt_line say_command(const struct pt_target *command)
{
    struct pt_line words;
    pt_words_join(&command->argv, 0, words.text, sizeof words.text);
    return pt_line_of("%s%s", command->sample ? "sample " : "", words.text);
}

static const struct pt_activity *activity_of(const struct pt_form *form,
                                             struct pt_candidate candidate)
{
    return candidate.source == PT_PICKED_ACTIVITY
               ? &pt_form_device(form)->report.activities.items[candidate.index]
               : NULL;
}

static struct pt_line say_candidate(const struct pt_form *form, struct pt_candidate candidate)
{
    switch (candidate.source) {
    case PT_PICKED_TYPED:
    case PT_PICKED_TYPED_COMMAND:
        return form->picker.filter;
    case PT_PICKED_SAMPLE:
        return pt_line_of("The bundled sample");
    case PT_PICKED_PRESET:
        return pt_line_of("%s", pt_preset_name(candidate.index));
    case PT_PICKED_RECENT:
        return say_command(&form->home->history.commands.items[candidate.index]);
    case PT_PICKED_ACTIVITY:
        return pt_line_of("%s", activity_of(form, candidate)->name);
    default:
        return pt_line_of("%s", pt_form_device(form)->report.programs.items[candidate.index]);
    }
}

static bool add(struct pt_picker *picker, enum pt_picker_source source, size_t index)
{
    return PT_APPEND(&picker->rows, (struct pt_candidate){source, index});
}

static void add_if_it_passes(struct pt_form *form, enum pt_picker_source source, size_t index)
{
    if (strcasestr(say_candidate(form, (struct pt_candidate){source, index}).text,
                   form->picker.filter.text))
        add(&form->picker, source, index);
}

static bool add_programs(struct pt_form *form, enum match match)
{
    const pt_strings *programs = &pt_form_device(form)->report.programs;
    bool any = false;
    for (size_t i = 0; i < programs->count; i++)
        if (match_of(programs->items[i], form->picker.filter.text) == match)
            any |= add(&form->picker, PT_PICKED_PROGRAM, i);
    return any;
}

/* Several words may be a command, or a path with spaces; the likelier comes first. */
static bool add_typed(struct pt_picker *picker)
{
    pt_strings words = {0};
    struct pt_error unused;
    bool command = pt_words_split(picker->filter.text, &words, &unused) && words.count > 1;
    bool likely = command && (!strchr(words.items[0], '/') || *words.items[1] == '-');
    pt_strings_free(&words);
    return (!likely || add(picker, PT_PICKED_TYPED_COMMAND, 0)) &&
           add(picker, PT_PICKED_TYPED, 0) &&
           (likely || !command || add(picker, PT_PICKED_TYPED_COMMAND, 0));
}

void pt_picker_fill(struct pt_form *form)
{
    struct pt_picker *picker = &form->picker;
    const struct pt_device_report *report = &pt_form_device(form)->report;
    const bool android = *report->serial, is_path = !android && strchr(picker->filter.text, '/');
    picker->rows.count = 0;
    /* Enter takes the first row, so what was typed in full comes before all else. */
    bool typed = is_path ? add_typed(picker) : add_programs(form, MATCH_WHOLE);
    for (size_t i = 0; i < report->activities.count; i++)
        add_if_it_passes(form, PT_PICKED_ACTIVITY, i);
    if (!android)
        add_if_it_passes(form, PT_PICKED_SAMPLE, 0);
    for (size_t i = 0; pt_preset_name(i); i++)
        add_if_it_passes(form, PT_PICKED_PRESET, i);
    for (size_t i = 0; i < form->home->history.commands.count; i++)
        add_if_it_passes(form, PT_PICKED_RECENT, i);
    add_programs(form, MATCH_START);
    add_programs(form, MATCH_PART);
    if (!typed && *picker->filter.text)
        add_typed(picker);
}

static void picker_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_picker *picker = &FORM(view)->picker;
    picker->area = pt_rect_centred(room, PT_MIN(room.width, 100), PT_MIN(room.height - 2, 30));
    struct pt_rect rows = pt_rect_inset(picker->area, 2, 1);
    rows.y += 2;
    rows.height -= 2 + (*pt_form_device(FORM(view))->report.serial ? 2 : 0);
    pt_list_arrange(&picker->list, rows, picker->rows.count);
}

static void draw_row(const void *context, int index, struct pt_rect row, bool selected)
{
    static const char *const sources[] = {
        [PT_PICKED_TYPED] = "as typed",  [PT_PICKED_TYPED_COMMAND] = "command",
        [PT_PICKED_SAMPLE] = "built in", [PT_PICKED_PRESET] = "preset",
        [PT_PICKED_RECENT] = "recent",   [PT_PICKED_PROGRAM] = "on PATH",
        [PT_PICKED_ACTIVITY] = ""};
    const struct pt_form *form = context;
    struct pt_candidate candidate = form->picker.rows.items[index];
    const struct pt_activity *activity = activity_of(form, candidate);
    pt_draw_name(pt_rect_row(row, 0, 0, row.width - 12), 0, 0, selected ? PT_SELECTED : PT_PLAIN,
                 pt_say_raw(say_candidate(form, candidate).text).text);
    pt_draw_right(row, row.width - 1, 0, selected ? PT_SELECTED : PT_FAINT,
                  activity && activity->debuggable ? "debuggable" : sources[candidate.source]);
}

static void picker_draw(const struct pt_view *view)
{
    const struct pt_picker *picker = &FORM(view)->picker;
    struct pt_rect inside = pt_rect_inset(picker->area, 2, 1);
    const struct pt_known_device *device = pt_form_device(FORM(view));
    const bool android = *device->report.serial;
    pt_draw_box(picker->area, device->checking ? "Application (asking the device)" : "Application");
    int x =
        pt_draw_text(inside, 0, 0, PT_STRONG, android ? "Package or activity: " : "Name or path: ");
    pt_edit_draw(pt_rect_row(inside, x, 0, inside.width), &picker->filter, picker->after);
    pt_draw_fill(pt_rect_row(inside, 0, 1, inside.width), PT_FAINT, pt_theme.signs->across);
    pt_list_draw(&picker->list, draw_row, FORM(view));
    const struct pt_activity *activity =
        picker->rows.count ? activity_of(FORM(view), picker->rows.items[picker->list.cursor])
                           : NULL;
    struct pt_page note = {.area = {inside.x, inside.y + inside.height - 2, inside.width, 2}};
    if (activity && *activity->unfit_because)
        pt_page_text(
            &note, 0, PT_ACCENT,
            pt_line_of("Live bars and system profiles only: %s.", activity->unfit_because).text);
}

static bool take_typed_command(struct pt_line *values, const char *line)
{
    pt_strings words = {0};
    struct pt_line arguments;
    struct pt_error unused;
    bool ok = pt_words_split(line, &words, &unused) && words.count &&
              pt_words_join(&words, 1, arguments.text, sizeof arguments.text);
    if (ok) {
        values[PT_FORM_APP] = pt_line_of("%s", words.items[0]);
        values[PT_FORM_ARGUMENTS] = arguments;
    }
    pt_strings_free(&words);
    return ok;
}

/* False if it does not fit in the form. */
static bool take(struct pt_form *form, struct pt_candidate candidate)
{
    struct pt_form_fields *fields = &form->home->fields;
    fields->preset = NULL;
    switch (candidate.source) {
    case PT_PICKED_PRESET:
        return pt_form_fields_take_preset(fields, &form->home->devices,
                                          pt_preset_name(candidate.index));
    case PT_PICKED_TYPED_COMMAND:
        return take_typed_command(fields->values, form->picker.filter.text);
    case PT_PICKED_RECENT:
        return pt_form_fields_take_command(fields,
                                           &form->home->history.commands.items[candidate.index]);
    case PT_PICKED_SAMPLE:
        fields->values[PT_FORM_APP].text[0] = '\0';
        return true;
    default:
        fields->values[PT_FORM_APP] = say_candidate(form, candidate);
        return true;
    }
}

static void pick(struct pt_form *form)
{
    struct pt_ui *ui = form->home->ui;
    if (take(form, form->picker.rows.items[form->picker.list.cursor])) {
        ui->window = NULL;
        pt_form_focus(form, PT_FORM_ARGUMENTS);
    } else {
        ui->message = pt_line_of("The form cannot show all of that command; use `passtime frame`");
    }
}

static bool picker_type(struct pt_view *view, pt_key key)
{
    struct pt_picker *picker = &FORM(view)->picker;
    if (!pt_edit_type(&picker->filter, &picker->after, key))
        return false;
    picker->list.cursor = 0;
    pt_picker_fill(FORM(view));
    return true;
}

static bool picker_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_picker *picker = &FORM(view)->picker;
    if (action != PT_ACT_OPEN || !picker->rows.count)
        return pt_list_act(&picker->list, action);
    pick(FORM(view));
    return true;
}

static bool picker_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_picker *picker = &FORM(view)->picker;
    if (pt_list_point(&picker->list, pointer))
        pick(FORM(view));
    return pt_rect_has(picker->area, pointer->x, pointer->y);
}

static const struct pt_hint *picker_hints(const struct pt_view *view)
{
    static const struct pt_hint hints[] = {
        {PT_ACT_OPEN, PT_ACT_NONE, "pick"}, {PT_ACT_UP, PT_ACT_DOWN, "select"}, {0}};
    (void)view;
    return hints;
}

static const struct pt_view_ops picker_ops = {
    .arrange = picker_arrange,
    .draw = picker_draw,
    .type = picker_type,
    .act = picker_act,
    .point = picker_point,
    .hints = picker_hints,
};

void pt_picker_open(struct pt_form *form)
{
    struct pt_known_device *device = pt_form_device(form);
    if (!device->report.ready && !*device->report.problem)
        pt_device_check(device);
    PT_VEC_FREE(&form->picker.rows);
    form->picker = (struct pt_picker){.view = {&picker_ops}};
    pt_picker_fill(form);
    form->home->ui->window = &form->picker.view;
}
