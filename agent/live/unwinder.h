/* Reads the stacks of another process, and names their functions, with the device's own elfutils.
 * One thread at a time may use an unwinder. */
#ifndef PT_LIVE_UNWINDER_H
#define PT_LIVE_UNWINDER_H
#include "agent/live/places.h"
#include "base/error.h"

#include <sys/types.h>

struct pt_unwinder;

/* NULL, with *err set, if the device lacks libdw. */
struct pt_unwinder *pt_unwinder_open(pid_t pid, struct pt_error *err);
/* Accepts NULL. */
void pt_unwinder_close(struct pt_unwinder *unwinder);

/* Learns which files the process has now. The functions that it gave before are no longer valid. */
bool pt_unwinder_refresh(struct pt_unwinder *unwinder, struct pt_error *err);
/* Fills in the addresses. The caller must be tracing the thread, and have it stopped. */
void pt_unwinder_walk(struct pt_unwinder *unwinder, pid_t tid, struct pt_stack_sample *sample);
/* Fills in the functions. It may take long the first time. */
void pt_unwinder_name(struct pt_unwinder *unwinder, struct pt_stack_sample *sample);
#endif
