/* What stays out of a profile's file, because it may hold secrets: the app's arguments, its folder,
 * the values of its variables, and its output. */
#ifndef PT_MODEL_PRIVATE_H
#define PT_MODEL_PRIVATE_H
#include "base/error.h"
#include "wire/records.h"

/* Fills *out with what a file may hold of the target. It borrows its strings, but not its lists:
 * pass it to pt_public_target_free, also after a failure. False when out of memory. */
bool pt_public_target(const struct pt_target *whole, struct pt_target *out);
void pt_public_target_free(struct pt_target *target);
/* A task's message, without the output that it quotes. */
struct pt_error pt_public_message(const char *message);
#endif
