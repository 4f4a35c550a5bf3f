/* The operation that times the sample with and without the transfer usage that the layer adds to
 * images for its snapshots, since that can change how a GPU compresses them. */
#ifndef PT_TASKS_TRANSFER_USAGE_H
#define PT_TASKS_TRANSFER_USAGE_H
#include "device/checklist.h"
#include "device/runner.h"

#define PT_USAGE_PAIRS 20

struct pt_usage_trial {
    struct pt_operation operation;
    struct pt_checklist *list;
    uint64_t started_ns;
    unsigned launches;                  /* that have been timed */
    pt_doubles loops_ns;                /* of the launch under way, where nothing disturbed them */
    double times_ns[2][PT_USAGE_PAIRS]; /* without the usage, and with it */
};

/* From a step. Once it is done, the list has one more check, which blocks nothing. */
void pt_usage_trial_start(struct pt_usage_trial *trial, struct pt_runner *runner,
                          struct pt_checklist *list);
#endif
