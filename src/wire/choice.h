/* Which of a device's available tracks the patterns of a target's `tracks` choose. No patterns
 * choose the default set. docs/system.md has their forms. */
#ifndef PT_WIRE_CHOICE_H
#define PT_WIRE_CHOICE_H
#include "base/error.h"
#include "wire/recording.h"

bool pt_choice_has(const pt_strings *patterns, const struct pt_track_info *track);
/* Fails if a pattern matches nothing, or nothing is chosen. */
bool pt_choice_check(const pt_strings *patterns, const struct pt_track_info *available,
                     size_t count, struct pt_error *err);
#endif
