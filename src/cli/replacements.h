/* The values of --replace-shader. */
#ifndef PT_CLI_REPLACEMENTS_H
#define PT_CLI_REPLACEMENTS_H
#include "tasks/compare.h"

/* Takes ID=FILE. The id may be any prefix that only one of the profile's shaders has. */
bool pt_replacements_add(pt_replacements *list, const char *wanted,
                         const struct pt_profile *profile, struct pt_error *err);
void pt_replacements_free(pt_replacements *list);
#endif
