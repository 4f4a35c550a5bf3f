/* Checks a capture that was made or given, and sends its capture record. */
#ifndef PT_COMMON_INTAKE_H
#define PT_COMMON_INTAKE_H
#include "base/error.h"
#include "wire/records.h"

/* Moves the file into the cache. `capture` says which app and frame or submits it should hold. */
bool pt_intake_made(const char *file, struct pt_capture capture, struct pt_error *err);
/* For the target's `capture`, which stays where it is. */
bool pt_intake_given(const struct pt_target *target, struct pt_error *err);
#endif
