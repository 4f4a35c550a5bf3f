/* The screen that starts a new profile, and its windows for picking the app and for a failure. */
#ifndef PT_TUI_HOME_FORM_H
#define PT_TUI_HOME_FORM_H
#include "tasks/session.h"
#include "tui/home/home.h"

#define PT_FORM_START PT_FORM_COUNT /* the button after the fields */

enum pt_picker_source {
    PT_PICKED_TYPED,
    PT_PICKED_TYPED_COMMAND, /* the same text, as a program and its arguments */
    PT_PICKED_SAMPLE,
    PT_PICKED_PRESET,
    PT_PICKED_RECENT,
    PT_PICKED_PROGRAM,
    PT_PICKED_ACTIVITY,
};

struct pt_candidate {
    enum pt_picker_source source;
    size_t index; /* among the presets, the history's commands, the programs or the activities */
};

struct pt_picker {
    struct pt_view view;
    struct pt_rect area;
    struct pt_line filter;
    size_t after; /* the cursor; see tui/common/edit.h */
    PT_VEC(struct pt_candidate) rows;
    struct pt_list list;
};

struct pt_form;

struct pt_retry {
    struct pt_view view;
    const char *title;
    struct pt_rect area;
    struct pt_error message; /* clean, and without the advice that became offers */
    pt_strings log;
    struct pt_pager text;
    struct pt_form_offer offers[PT_SETTINGS];
    size_t offer_count;
    struct pt_list list;
    void (*start)(struct pt_form *form);
};

struct pt_form {
    struct pt_view view;
    struct pt_home *home;
    struct pt_rect area;
    enum pt_form_field focus;
    size_t after;
    struct pt_error mistake;   /* empty if there is none; clean */
    enum pt_form_field faulty; /* PT_FORM_START if no one field is */
    struct pt_picker picker;
    struct pt_retry retry;
};

/* Shows the form until the user leaves it, or has made a profile and left that. */
void pt_form_run(struct pt_home *home);

static inline void pt_form_focus(struct pt_form *form, enum pt_form_field field)
{
    form->focus = field;
    form->after = 0;
}

static inline struct pt_known_device *pt_form_device(const struct pt_form *form)
{
    const struct pt_home *home = form->home;
    return &home->devices
                .items[pt_form_fields_choice(&home->fields, &home->devices, PT_FORM_DEVICE)];
}

/* Makes the profile in its view, or says in the form why not. */
void pt_form_start(struct pt_form *form);

/* Shows why the session's Capture failed. `start` is called after the user has taken an offer. */
void pt_retry_open(struct pt_form *form, const char *title, const struct pt_session *session,
                   void (*start)(struct pt_form *form));

void pt_picker_open(struct pt_form *form);
/* Call it whenever the device's programs may have changed. */
void pt_picker_fill(struct pt_form *form);
#endif
