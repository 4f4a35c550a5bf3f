/* The files that this process works from. No output may replace one, whatever name or link leads to
 * it, and --force makes no difference. For one thread. */
#ifndef PT_STORE_INPUTS_H
#define PT_STORE_INPUTS_H
#include "base/file.h"
#include "wire/records.h"

/* `role` is a constant such as "the budget". A path that leads to no regular file is ignored. */
void pt_inputs_add(const char *path, const char *role);
/* Adds those of a target's capture, program and arguments that are files on this machine. */
void pt_inputs_add_target(const struct pt_target *target);
/* False, with the reason in *err, if writing that path would replace an input. */
bool pt_inputs_allow_output(const char *path, struct pt_error *err);
#endif
