/* Which profiles this user made, kept in $XDG_STATE_HOME/passtime/origins. A profile may be from
 * anyone, and its command is run again only if it is on record here. */
#ifndef PT_STORE_ORIGIN_H
#define PT_STORE_ORIGIN_H
#include "base/file.h"
#include "model/profile.h"

/* Both take a profile that has had a launch. `folder` is where its app was started, if that is
 * known, or else "". A record that cannot be written only rules out --relaunch. */
void pt_origin_add(const struct pt_profile *profile, const char *folder);
/* False unless a profile with that time, launch, device and command was added. */
bool pt_origin_find(const struct pt_profile *profile, struct pt_path *folder);
#endif
