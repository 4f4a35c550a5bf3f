/* What the form asks, as text, and the settings that the text means. */
#ifndef PT_TUI_HOME_FORM_FIELDS_H
#define PT_TUI_HOME_FORM_FIELDS_H
#include "base/file.h"
#include "config/history.h"
#include "config/preset.h"
#include "device/devices.h"
#include "report/cells.h"
#include "tui/common/file_name.h"

enum pt_form_field {
    PT_FORM_DEVICE,
    PT_FORM_KIND,
    PT_FORM_APP, /* empty for the bundled sample */
    PT_FORM_ARGUMENTS,
    PT_FORM_ENVIRONMENT,
    PT_FORM_CWD,
    PT_FORM_PROCESS,
    PT_FORM_API,
    PT_FORM_FRAME,
    PT_FORM_WINDOW, /* these two show only after a failure has suggested them */
    PT_FORM_WATCHDOG,
    PT_FORM_DURATION,
    PT_FORM_BUDGET,
    PT_FORM_CAPTURE,
    PT_FORM_FOLDER,
    PT_FORM_FILE,
    PT_FORM_COUNT,
};

struct pt_form_fields;

struct pt_form_field_info {
    const char *name; /* in the history; NULL if it is not remembered */
    const char *label, *help;
    const char *blank; /* what no text means */
    /* Only for a field that is one of a few values. NULL after the last. */
    const char *(*choice)(const struct pt_form_fields *fields, const pt_devices *devices,
                          size_t index);
};

extern const struct pt_form_field_info pt_form_field_infos[PT_FORM_COUNT];

struct pt_kind_info {
    const char *label, *help;
    enum pt_profile_kind kind;
    unsigned lacks; /* a bit for each field that means nothing to it */
    size_t most_bars;
};

struct pt_form_fields {
    struct pt_line values[PT_FORM_COUNT];
    bool android;       /* the chosen device is, or may be */
    const char *preset; /* gives the options that have no field; or NULL */
    unsigned offered;   /* a bit for each field that an offer has filled in */
};

/* Another text for a field, to try again with. */
struct pt_form_offer {
    enum pt_form_field field;
    char text[40];
};

/* The last values, or else the defaults. */
void pt_form_fields_recall(struct pt_form_fields *fields, const pt_devices *devices,
                           const struct pt_history *history);
void pt_form_fields_remember(struct pt_form_fields *fields);
/* Takes all that a command says. False, with nothing changed, if some of it does not fit. */
bool pt_form_fields_take_command(struct pt_form_fields *fields, const struct pt_target *command);
bool pt_form_fields_take_preset(struct pt_form_fields *fields, const pt_devices *devices,
                                const char *name);
/* False if the form has no such field now, or has that value already. */
bool pt_form_fields_offer(const struct pt_form_fields *fields,
                          const struct pt_suggestion *suggestion, struct pt_form_offer *out);
void pt_form_fields_take_offer(struct pt_form_fields *fields, const struct pt_form_offer *offer);
/* Which of its choices a field holds; 0 if none. */
size_t pt_form_fields_choice(const struct pt_form_fields *fields, const pt_devices *devices,
                             enum pt_form_field field);
const struct pt_kind_info *pt_form_fields_kind(const struct pt_form_fields *fields);
/* Whether the chosen kind and device ask for it. */
bool pt_form_fields_has(const struct pt_form_fields *fields, enum pt_form_field field);
/* The output folder, ending in '/'. */
struct pt_path pt_form_fields_folder(const struct pt_form_fields *fields);

/* Fills in a request, which then borrows from the fields. Free it after a failure too. */
bool pt_form_fields_read(struct pt_form_fields *fields, struct pt_request *request,
                         enum pt_form_field *faulty, struct pt_error *err);

#endif
