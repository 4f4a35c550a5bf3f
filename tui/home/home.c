/* What the home screen and the form share: the list, its selection, and the devices. */
#include "tui/home/home.h"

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

void pt_home_show_trouble(struct pt_home *home, const char *title)
{
    pt_text_clean_lines(home->trouble.message);
    pt_ui_open_message(home->ui, title, home->trouble.message);
}
