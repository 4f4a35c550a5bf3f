/* What a device can record in a system profile, and the request that records it. */
#ifndef PT_SESSION_OFFERS_H
#define PT_SESSION_OFFERS_H
#include "session/recorder.h"

typedef PT_VEC(struct pt_track_info) pt_offers;

/* Asks the settings' device, and waits for it. Free the list after a failure too. */
bool pt_offers_fetch(pt_offers *offers, const struct pt_settings *settings, struct pt_error *err);
void pt_offers_free(pt_offers *offers);

/* It borrows both. */
struct pt_recorder_plan pt_system_plan(const struct pt_settings *settings, const char *path);
/* Whether it waits for its manual start. */
bool pt_system_is_waiting(const struct pt_recorder *recorder);
/* Begins a recording that waits, and ends one that runs. */
void pt_system_toggle(struct pt_recorder *recorder);
#endif
