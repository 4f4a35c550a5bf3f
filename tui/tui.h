/* The full-screen interface. */
#ifndef PT_TUI_TUI_H
#define PT_TUI_TUI_H
#include "tasks/record.h"

struct pt_tui_options {
    bool ascii;  /* implied by a locale that is not UTF-8 */
    bool *ended; /* if given, set to whether a signal ended it, and not the user */
};

/* Shows a profile and drives its session, until the user quits or a signal asks us to end.
 * Call setlocale(LC_CTYPE, "") and pt_signals_start first. The terminal is restored on return. */
bool pt_tui_view(struct pt_session *session, const struct pt_tui_options *options,
                 struct pt_error *err);
/* The same for a recorder that has just started. The caller finishes it. */
bool pt_tui_record(struct pt_trace_recorder *recorder, const struct pt_tui_options *options,
                   struct pt_error *err);
/* The same for the home screen, from which the user opens and starts profiles. */
bool pt_tui_home(const struct pt_tui_options *options, struct pt_error *err);
#endif
