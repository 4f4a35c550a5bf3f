/*
 * Evidence that another program used the GPU during a timed loop. The figures are raw: the host
 * decides what to drop. Never prints or exits. One thread at a time may use a struct
 * pt_contention_monitor.
 *
 * Other users' processes can be unreadable and a container hides the host's, so a share of 0 means
 * "idle" only if pt_contention_take_gap says nothing.
 */
#ifndef PT_TELEMETRY_CONTENTION_CONTENTION_H
#define PT_TELEMETRY_CONTENTION_CONTENTION_H
#include "agent/telemetry/gpu_identity.h"

struct pt_contention {
    double share;  /* 0..1 of the device's capacity that other processes took in the interval */
    char name[32]; /* comm of the one that took most, or ""; any bytes, not always UTF-8 */
};

struct pt_contention_monitor;

/*
 * Call it once the VkDevice exists: our own use of the GPU shows what the driver reports, and which
 * client is us. It can take tens of milliseconds. `root` is the folder that holds proc/ and sys/,
 * "" outside tests. NULL when no evidence can be had.
 */
struct pt_contention_monitor *pt_contention_open(const struct pt_gpu_identity *gpu,
                                                 const char *root);
void pt_contention_close(struct pt_contention_monitor *monitor); /* accepts NULL */

/* "CPU time", "DRM fdinfo" or "NVML"; "" for NULL. */
const char *pt_contention_source_name(const struct pt_contention_monitor *monitor);

/* Call it just before a timed loop. Accepts NULL. */
void pt_contention_begin(struct pt_contention_monitor *monitor);

/*
 * Call it just after the loop. False, with *out untouched, for NULL, for a source that cannot judge
 * one loop (NVML), and when the readings failed.
 */
bool pt_contention_end(struct pt_contention_monitor *monitor, struct pt_contention *out);

/*
 * The use that no single loop shows: NVML's since pt_contention_open, and that of hidden processes
 * and other virtual machines on the CPUs of late. Call it after each block of loops, while the
 * VkDevice exists. False without a verdict.
 */
bool pt_contention_overall(struct pt_contention_monitor *monitor, struct pt_contention *out);

/*
 * Why the verdicts since the last call may have missed a program, as a constant string; NULL if
 * they cannot have. Accepts NULL.
 */
const char *pt_contention_take_gap(struct pt_contention_monitor *monitor);
#endif
