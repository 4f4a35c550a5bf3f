/* What a device can record in a system profile, and its manual start. */
#ifndef PT_TASKS_SYSTEM_H
#define PT_TASKS_SYSTEM_H
#include "tasks/record.h"

typedef PT_VEC(struct pt_track_info) pt_offers;

/* Asks the settings' device, and waits for it. Free the list after a failure too. */
bool pt_offers_fetch(pt_offers *offers, const struct pt_settings *settings, struct pt_error *err);
void pt_offers_free(pt_offers *offers);

/* Whether it waits for its manual start. */
bool pt_system_is_waiting(const struct pt_recorder *recorder);
/* Begins a recording that waits, and ends one that runs. */
void pt_system_toggle(struct pt_recorder *recorder);
#endif
