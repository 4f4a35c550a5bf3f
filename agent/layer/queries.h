/* Our query pools, lent to recordings in chunks. */
#ifndef PT_LAYER_QUERIES_H
#define PT_LAYER_QUERIES_H
#include "agent/layer/recording.h"

#define PT_STATISTICS 11 /* in Vulkan's order; the last is compute invocations */
#define PT_MAX_VIEWS 32

/* The statistics that a family's queries count. */
VkQueryPipelineStatisticFlags pt_queries_statistics(const struct pt_family *family);

/* `count` queries in a row, at most PT_MAX_VIEWS. No pool if none are left. */
struct pt_query pt_queries_take(struct pt_recording *recording, enum pt_query_kind kind,
                                uint32_t count);
/* Readies the queries of a primary and its secondaries for one run, which must be the next work
 * on that queue to use them. */
bool pt_queries_reset(struct pt_recording *recording, const struct pt_queue *queue);
void pt_queries_give_back(struct pt_recording *recording);
void pt_queries_destroy(const struct pt_device *device, struct pt_family *family);
#endif
