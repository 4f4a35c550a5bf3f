/* The values of --replace-shader. */
#ifndef PT_CLI_REPLACEMENTS_H
#define PT_CLI_REPLACEMENTS_H
#include "tasks/compare.h"

/* The whole id, from a prefix of that length which only one of the profile's shaders has; or NULL.
 */
const char *pt_find_shader_id(const struct pt_profile *profile, const char *prefix, size_t length,
                              struct pt_error *err);
/* Takes ID=FILE, with such a prefix, and SPIR-V or GLSL in the file. */
bool pt_replacements_add(pt_replacements *list, const char *wanted,
                         const struct pt_profile *profile, struct pt_error *err);
void pt_replacements_free(pt_replacements *list);
#endif
