/* The home screen: saved profiles and devices. */
#ifndef PT_TUI_HOME_HOME_H
#define PT_TUI_HOME_HOME_H
#include "base/map.h"
#include "config/history.h"
#include "device/plugs.h"
#include "tasks/session.h"
#include "tui/common/ui.h"
#include "tui/home/form_fields.h"
#include "tui/home/list.h"
#include "tui/home/profile_list.h"

struct pt_device_window {
    struct pt_view view;
    struct pt_rect area;
    int cursor;
    struct pt_pager details;
};

struct pt_home {
    struct pt_view view;
    struct pt_ui *ui;
    struct pt_history history;
    struct pt_form_fields fields; /* the form's; they outlast it */
    pt_devices devices;
    struct pt_plugs plugs;
    struct pt_device_window device_window;
    struct pt_profile_list saved;

    struct pt_line filter;
    PT_VEC(const struct pt_profile_file *) rows; /* the profile list's files that pass the filter */
    struct pt_list list;
    uint64_t chosen;     /* the identity of the file that the cursor keeps to, or 0 */
    struct pt_map marks; /* its keys are the identities of the files to compare */

    struct pt_path subject; /* the file that is being renamed or deleted */
    struct pt_line new_name;
    struct pt_error trouble;
    bool unsaved; /* the trouble is that the last profile shown could not be saved */
    struct pt_rect new_button, about, device_rows;
};

/* Shows the screen until the user quits. */
bool pt_home_run(struct pt_ui *ui, struct pt_error *err);
/* Reads the history and lists the profiles anew. */
void pt_home_rescan(struct pt_home *home);
/* Call it whenever the profile list or the filter has changed. */
void pt_home_refill(struct pt_home *home);
/* NULL when the list is empty. */
const struct pt_profile_file *pt_home_selection(const struct pt_home *home);
/* What the screen waits for, also while the form covers it. */
void pt_home_poll(const struct pt_home *home, struct pollfd sources[PT_VIEW_SOURCES]);
bool pt_home_pump(struct pt_home *home);
/* Opens a window with the message in `trouble`. */
void pt_home_show_trouble(struct pt_home *home, const char *title);

void pt_profiles_draw(const struct pt_home *home);
void pt_profile_open(struct pt_home *home, const struct pt_profile_file *file);
void pt_profile_rename(struct pt_home *home, const struct pt_profile_file *file);
void pt_profile_delete(struct pt_home *home, const struct pt_profile_file *file);
void pt_profile_mark(struct pt_home *home, const struct pt_profile_file *file);
bool pt_profile_is_marked(const struct pt_home *home, const struct pt_profile_file *file);
size_t pt_profiles_marked(const struct pt_home *home);
/* Two marked profiles give their comparison, and more their trend. */
void pt_profiles_compare(struct pt_home *home);

/* Adds to the message what a finished session has evicted from its device's cache. */
void pt_home_tell_evictions(struct pt_home *home, struct pt_session *session);
void pt_devices_draw(const struct pt_home *home);
void pt_devices_open(struct pt_home *home, bool validate);
/* For the word of its state. */
enum pt_style pt_device_style(const struct pt_known_device *device);
#endif
