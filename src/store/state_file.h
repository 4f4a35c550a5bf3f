/* Small files that passtime keeps for itself, each one struct. They are only a convenience, so a
 * failure has no message. */
#ifndef PT_STORE_STATE_FILE_H
#define PT_STORE_STATE_FILE_H
#include "wire/schema.h"

bool pt_state_pack(pt_bytes *out, const struct pt_schema *schema, const void *object);
/* These two are false, with *object all zeroes, if the data is missing or damaged. */
bool pt_state_unpack(const pt_bytes *packed, const struct pt_schema *schema, void *object);
bool pt_state_load(const char *path, const struct pt_schema *schema, void *object);
/* Replaces the file atomically, and makes its folder. */
void pt_state_save(const char *path, const struct pt_schema *schema, const void *object);
#endif
