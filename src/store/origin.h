/* The private part of each profile that this user made (model/private.h), kept in
 * $XDG_STATE_HOME/passtime/origins. A profile may be from anyone, and only a command from here is
 * run again. */
#ifndef PT_STORE_ORIGIN_H
#define PT_STORE_ORIGIN_H
#include "base/file.h"
#include "model/profile.h"

/* `folder` is where passtime was run. A failure only rules out --relaunch, and loses the logs. */
void pt_origin_save(const struct pt_profile *profile, const char *folder);
/* Gives a profile from a file its private part back. False if there is none for it. */
bool pt_origin_restore(struct pt_profile *profile, struct pt_path *folder);
#endif
