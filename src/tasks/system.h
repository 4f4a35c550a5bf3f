/* What a device can record in a system profile, and its manual start. */
#ifndef PT_TASKS_SYSTEM_H
#define PT_TASKS_SYSTEM_H
#include "tasks/record.h"

typedef PT_VEC(struct pt_track_info) pt_available_tracks;

/* Asks the settings' device, and waits for it. Free the list after a failure too. */
bool pt_available_tracks_fetch(pt_available_tracks *available, const struct pt_settings *settings,
                               struct pt_error *err);
void pt_available_tracks_free(pt_available_tracks *available);

/* Whether it waits for its manual start. */
bool pt_system_is_waiting(const struct pt_trace_recorder *recorder);
/* Begins a recording that waits, and ends one that runs. */
void pt_system_toggle(struct pt_trace_recorder *recorder);
#endif
