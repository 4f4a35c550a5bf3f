/* Small files that passtime keeps for itself, each one struct. They are only a convenience, so a
 * failure has no message. */
#ifndef PT_SESSION_STATE_FILE_H
#define PT_SESSION_STATE_FILE_H
#include "wire/schema.h"

/* False, with *object all zeroes, if the file is missing or damaged. */
bool pt_state_load(const char *path, const struct pt_schema *schema, void *object);
/* Replaces the file atomically, and makes its folder. */
void pt_state_save(const char *path, const struct pt_schema *schema, const void *object);
#endif
