/* Advice in a failure that the host can also act on. */
#ifndef PT_AGENT_SUGGESTION_H
#define PT_AGENT_SUGGESTION_H
#include "base/error.h"
#include "wire/records.h"

/* Appends the advice to *err, and tells the host which value it means. The message must read well
 * without it. */
void pt_suggest(struct pt_error *err, struct pt_suggestion suggestion, const char *advice, ...)
    PT_PRINTF(3);
/* A longer one than the target's. */
struct pt_suggestion pt_suggestion_of_watchdog(const struct pt_target *target);
#endif
