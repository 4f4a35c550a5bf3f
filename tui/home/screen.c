/* Runs the home screen: lays it out, and takes its input. */
#include "config/config.h"
#include "tui/home/form.h"

#define HOME(pointer) PT_OWNER(pointer, struct pt_home, view)

enum {
    HEAD_ROWS = 3, /* the title, a rule and the headings */
    ABOUT_ROWS = 2,
};

static struct pt_line new_label(const struct pt_home *home)
{
    return pt_line_of("[%s] New profile", pt_ui_key(home->ui, PT_ACT_NEW_PROFILE).text);
}

static void home_arrange(struct pt_view *view, struct pt_rect room)
{
    struct pt_home *home = HOME(view);
    int devices = PT_MIN((int)home->devices.count, room.height / 4) + 1;
    int button = pt_width(new_label(home).text);
    home->new_button = pt_rect_row(room, room.width - button - 1, 0, button);
    home->device_rows = (struct pt_rect){0, room.height - devices - 1, room.width, devices};
    home->about = (struct pt_rect){2, home->device_rows.y - ABOUT_ROWS, room.width - 3, ABOUT_ROWS};
    pt_list_arrange(&home->list,
                    (struct pt_rect){0, HEAD_ROWS, room.width, home->about.y - HEAD_ROWS - 1},
                    home->rows.count);
}

static void home_draw(const struct pt_view *view)
{
    const struct pt_home *home = HOME(view);
    struct pt_rect title = {0, 0, home->new_button.x, 1};
    int x = pt_draw_text(title, 1, 0, PT_STRONG, "passtime");
    pt_draw_text(title, x + 2, 0, PT_FAINT, "what each render pass costs");
    pt_draw_text(home->new_button, 0, 0, PT_ACCENT, new_label(home).text);
    pt_profiles_draw(home);
    pt_devices_draw(home);
}

static void filter_changed(void *home)
{
    pt_home_refill(home);
}

static void keep_to_selection(struct pt_home *home)
{
    const struct pt_profile_file *file = pt_home_selection(home);
    home->chosen = file ? file->identity : 0;
}

static bool act_on_file(struct pt_home *home, enum pt_key_action action)
{
    const struct pt_profile_file *file = pt_home_selection(home);
    void (*act)(struct pt_home *, const struct pt_profile_file *) =
        action == PT_ACT_OPEN     ? pt_profile_open
        : action == PT_ACT_MARK   ? pt_profile_mark
        : action == PT_ACT_RENAME ? pt_profile_rename
        : action == PT_ACT_DELETE ? pt_profile_delete
                                  : NULL;
    if (!file || !(act || pt_list_act(&home->list, action)))
        return false;
    keep_to_selection(home);
    if (act)
        act(home, file);
    return true;
}

static bool home_act(struct pt_view *view, enum pt_key_action action)
{
    struct pt_home *home = HOME(view);
    if (action == PT_ACT_NEW_PROFILE || (action == PT_ACT_OPEN && !home->saved.files.count)) {
        pt_form_run(home);
    } else if (action == PT_ACT_FILTER) {
        home->ui->prompt = (struct pt_prompt){
            .label = "Filter:", .line = &home->filter, .changed = filter_changed, .context = home};
    } else if (action == PT_ACT_COMPARE) {
        pt_profiles_compare(home);
    } else if (action == PT_ACT_BACK) {
        if (!*home->filter.text)
            pt_map_free(&home->marks, NULL);
        home->filter.text[0] = '\0';
        pt_home_refill(home);
    } else if (action == PT_ACT_REFRESH) {
        PT_EACH (device, &home->devices)
            pt_device_check(device);
        pt_home_rescan(home);
    } else if (action == PT_ACT_DEVICE || action == PT_ACT_VALIDATE) {
        pt_devices_open(home, action == PT_ACT_VALIDATE);
    } else {
        return act_on_file(home, action);
    }
    return true;
}

static bool home_point(struct pt_view *view, const struct pt_pointer *pointer)
{
    struct pt_home *home = HOME(view);
    bool pressed = pointer->gesture == PT_PRESS;
    int before = home->list.cursor;
    if (pressed && pt_rect_has(home->new_button, pointer->x, pointer->y))
        home_act(view, PT_ACT_NEW_PROFILE);
    else if (pressed && pt_rect_has(home->device_rows, pointer->x, pointer->y))
        home_act(view, PT_ACT_DEVICE);
    else if (pt_list_point(&home->list, pointer) && home->list.cursor == before)
        home_act(view, PT_ACT_OPEN);
    else if (home->list.cursor != before)
        keep_to_selection(home);
    return true;
}

static bool home_has_action(const struct pt_view *view, enum pt_key_action action)
{
    (void)view;
    return action != PT_ACT_NEXT_PANEL && action != PT_ACT_PREVIOUS_PANEL;
}

static const struct pt_hint *home_hints(const struct pt_view *view)
{
    static const struct pt_hint full[] = {
        {PT_ACT_NEW_PROFILE, PT_ACT_NONE, "new"}, {PT_ACT_OPEN, PT_ACT_NONE, "open"},
        {PT_ACT_MARK, PT_ACT_NONE, "mark"},       {PT_ACT_FILTER, PT_ACT_NONE, "filter"},
        {PT_ACT_RENAME, PT_ACT_NONE, "rename"},   {PT_ACT_DELETE, PT_ACT_NONE, "delete"},
        {PT_ACT_REFRESH, PT_ACT_NONE, "refresh"}, {PT_ACT_UP, PT_ACT_DOWN, "select"},
        {PT_ACT_DEVICE, PT_ACT_NONE, "devices"},  {0}};
    static const struct pt_hint empty[] = {{PT_ACT_NEW_PROFILE, PT_ACT_NONE, "new"},
                                           {PT_ACT_REFRESH, PT_ACT_NONE, "refresh"},
                                           {PT_ACT_DEVICE, PT_ACT_NONE, "devices"},
                                           {PT_ACT_VALIDATE, PT_ACT_NONE, "validate"},
                                           {0}};
    static const struct pt_hint marking[] = {
        {PT_ACT_COMPARE, PT_ACT_NONE, "compare"}, {PT_ACT_MARK, PT_ACT_NONE, "mark"},
        {PT_ACT_BACK, PT_ACT_NONE, "clear"},      {PT_ACT_OPEN, PT_ACT_NONE, "open"},
        {PT_ACT_FILTER, PT_ACT_NONE, "filter"},   {0}};
    return pt_profiles_marked(HOME(view)) ? marking : HOME(view)->saved.files.count ? full : empty;
}

static void home_poll(const struct pt_view *view, struct pollfd sources[PT_VIEW_SOURCES])
{
    pt_home_poll(HOME(view), sources);
}

static bool home_pump(struct pt_view *view)
{
    return pt_home_pump(HOME(view));
}

static const struct pt_view_ops home_ops = {
    .scope = PT_SCOPE_HOME,
    .has_action = home_has_action,
    .mouse_help = "Click to select, and again to open. The wheel scrolls.",
    .arrange = home_arrange,
    .draw = home_draw,
    .act = home_act,
    .point = home_point,
    .hints = home_hints,
    .poll = home_poll,
    .pump = home_pump,
};

bool pt_home_run(struct pt_ui *ui, struct pt_error *err)
{
    struct pt_home home = {.view = {&home_ops}, .ui = ui};
    bool ok = pt_devices_find(&home.devices, err);
    for (size_t i = 0; ok && pt_preset_name(i); i++) {
        struct pt_request preset = {0};
        ok =
            pt_preset_apply(pt_preset_name(i), &preset, err) &&
            (!preset.settings.device || pt_devices_add(&home.devices, preset.settings.device, err));
        pt_request_free(&preset);
    }
    ok = ok && pt_devices_add(&home.devices, pt_config()->default_device, err);
    if (ok) {
        struct pt_error why;
        if (!pt_plugs_start(&home.plugs, false, &why))
            ui->message = pt_line_of("Phones are not listed: %s", why.message);
        pt_history_load(&home.history);
        pt_form_fields_recall(&home.fields, &home.devices, &home.history);
        pt_home_rescan(&home);
        pt_ui_run(ui, &home.view);
        /* The user had no chance to read it. */
        if (ui->ending && home.unsaved)
            ok = PT_FAIL(err, "%s", home.trouble.message);
    }
    PT_VEC_FREE(&home.rows);
    pt_map_free(&home.marks, NULL);
    pt_profile_list_free(&home.saved);
    pt_plugs_stop(&home.plugs);
    pt_devices_free(&home.devices);
    pt_history_free(&home.history);
    return ok;
}
