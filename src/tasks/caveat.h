/* How the frame that gave a later result differs from its profile's. */
#ifndef PT_TASKS_CAVEAT_H
#define PT_TASKS_CAVEAT_H
#include "model/profile.h"

/* Adds a sentence, cleaned, unless it is there, or the profile says the same of its own loops. */
void pt_caveat_add(struct pt_error *caveat, const struct pt_profile *profile, const char *text);
#endif
