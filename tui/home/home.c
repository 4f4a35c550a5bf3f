/* The screen's life, and its selection. */
#include "tui/home/home.h"

#include "config/config.h"
#include "model/text.h"

#include <string.h>

static bool passes(const struct pt_profile_file *file, const char *filter)
{
    return strcasestr(file->path, filter) || strcasestr(file->info.app, filter) ||
           strcasestr(file->info.machine, filter) || strcasestr(file->info.about, filter);
}

void pt_home_refill(struct pt_home *home)
{
    home->rows.count = 0;
    PT_EACH (file, &home->saved.files)
        if (passes(file, home->filter.text) && PT_APPEND(&home->rows, file) &&
            file->identity == home->chosen)
            home->list.cursor = (int)home->rows.count - 1;
    home->list.cursor = pt_clamp(home->list.cursor, 0, (int)home->rows.count - 1);
}

const struct pt_profile_file *pt_home_selection(const struct pt_home *home)
{
    return home->rows.count ? home->rows.items[home->list.cursor] : NULL;
}

void pt_home_rescan(struct pt_home *home)
{
    pt_history_free(&home->history);
    pt_history_load(&home->history);
    pt_profile_list_scan(&home->saved, pt_form_fields_folder(&home->fields).text,
                         &home->history.profiles);
    pt_home_refill(home);
}

void pt_home_poll(const struct pt_home *home, struct pollfd sources[PT_VIEW_SOURCES])
{
    size_t count = 0;
    sources[count++] = pt_profile_list_poll(&home->saved);
    sources[count++] = pt_plugs_poll(&home->plugs);
    PT_EACH (device, &home->devices)
        if (pt_device_busy(device) && count < PT_VIEW_SOURCES)
            sources[count++] = pt_device_poll(device);
}

bool pt_home_pump(struct pt_home *home)
{
    bool changed = pt_profile_list_pump(&home->saved);
    if (changed)
        pt_home_refill(home);
    PT_EACH (device, &home->devices)
        changed |= pt_device_pump(device);
    return pt_plugs_pump(&home->plugs, &home->devices) || changed;
}

void pt_home_tell_evictions(struct pt_home *home, struct pt_session *session)
{
    struct pt_line *message = &home->ui->message;
    for (struct pt_line news; pt_session_take_eviction(session, news.text, sizeof news.text);)
        pt_line_add(message, "%s%s", *message->text ? "; " : "", news.text);
}

static void write_trouble(struct pt_page *page, const void *trouble)
{
    pt_page_text(page, 0, PT_PLAIN, trouble);
}

void pt_home_show_trouble(struct pt_home *home, const char *title)
{
    pt_text_clean_lines(home->trouble.message);
    pt_ui_open_text(home->ui, title, write_trouble, home->trouble.message);
}

bool pt_home_run(struct pt_ui *ui, struct pt_error *err)
{
    struct pt_home home = {.view = {&pt_home_ops}, .ui = ui};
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
    pt_profile_list_free(&home.saved);
    pt_plugs_stop(&home.plugs);
    pt_devices_free(&home.devices);
    pt_history_free(&home.history);
    return ok;
}
