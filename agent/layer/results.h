/* Reads a finished segment's queries, and sends them as records. */
#ifndef PT_LAYER_RESULTS_H
#define PT_LAYER_RESULTS_H
#include "agent/layer/segment.h"

/* Fills in the stamps, if the job takes any, and sends the record. */
void pt_results_send_stamps(const struct pt_device *device, const struct pt_segment *segment,
                            struct pt_stamps *stamps);
/* One record for each counter of the job's mode. */
void pt_results_send_counts(const struct pt_device *device, const struct pt_segment *segment,
                            uint32_t first_work, bool original);
#endif
