/* A command line that the user gave as one text, as for `diff --run`. */
#ifndef PT_CONFIG_COMMAND_H
#define PT_CONFIG_COMMAND_H
#include "base/error.h"
#include "wire/records.h"

/* Appends its words to the target's `argv`, and the variables before them, with or without `env`,
 * to its `env`. A line that needs a shell goes whole to the device's `sh`. */
bool pt_command_read(const char *line, struct pt_target *target, struct pt_error *err);
#endif
