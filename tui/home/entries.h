/* What the form asks, as text, and the settings that the text means. */
#ifndef PT_TUI_HOME_ENTRIES_H
#define PT_TUI_HOME_ENTRIES_H
#include "base/file.h"
#include "config/history.h"
#include "config/preset.h"
#include "device/devices.h"
#include "report/cells.h"

enum pt_entry {
    PT_ENTRY_DEVICE,
    PT_ENTRY_KIND,
    PT_ENTRY_APP, /* empty for the bundled sample */
    PT_ENTRY_ARGUMENTS,
    PT_ENTRY_ENVIRONMENT,
    PT_ENTRY_CWD,
    PT_ENTRY_PROCESS,
    PT_ENTRY_API,
    PT_ENTRY_FRAME,
    PT_ENTRY_DURATION,
    PT_ENTRY_BUDGET,
    PT_ENTRY_CAPTURE,
    PT_ENTRY_FOLDER,
    PT_ENTRY_FILE,
    PT_ENTRY_COUNT,
};

struct pt_entry_info {
    const char *name; /* in the history; NULL if it is not remembered */
    const char *label, *help;
    const char *blank; /* what no text means */
    /* Only for an entry that is one of a few values. NULL after the last. */
    const char *(*choice)(const pt_devices *devices, size_t index);
};

extern const struct pt_entry_info pt_entry_infos[PT_ENTRY_COUNT];

struct pt_kind_info {
    const char *label, *help;
    enum pt_profile_kind kind;
    unsigned lacks; /* a bit for each entry that means nothing to it */
    size_t most_bars;
};

struct pt_entries {
    struct pt_line values[PT_ENTRY_COUNT];
    bool android;       /* the chosen device is, or may be */
    const char *preset; /* gives the options that have no entry; or NULL */
};

/* The last values, or else the defaults. */
void pt_entries_recall(struct pt_entries *entries, const pt_devices *devices,
                       const struct pt_history *history);
void pt_entries_remember(struct pt_entries *entries);
/* Takes all that a command says. False, with nothing changed, if some of it does not fit. */
bool pt_entries_take_command(struct pt_entries *entries, const struct pt_target *command);
bool pt_entries_take_preset(struct pt_entries *entries, const pt_devices *devices,
                            const char *name);
/* Which of its choices an entry holds; 0 if none. */
size_t pt_entries_choice(const struct pt_entries *entries, const pt_devices *devices,
                         enum pt_entry entry);
const struct pt_kind_info *pt_entries_kind(const struct pt_entries *entries);
/* Whether the chosen kind and device ask for it. */
bool pt_entries_has(const struct pt_entries *entries, enum pt_entry entry);
/* The output folder, ending in '/'. */
struct pt_path pt_entries_folder(const struct pt_entries *entries);

/* Fills in a request, which then borrows from the entries. Free it after a failure too. */
bool pt_entries_read(struct pt_entries *entries, struct pt_request *request, enum pt_entry *faulty,
                     struct pt_error *err);

/* Joins a folder, which is empty or ends in '/', and a name that the user typed. */
bool pt_profile_path(const char *folder, const char *name, struct pt_path *out,
                     struct pt_error *err);
#endif
