/* The pools for the layer's own queries. */
#ifndef PT_LAYER_QUERIES_H
#define PT_LAYER_QUERIES_H
#include "agent/layer/core/device.h"

#define PT_STATISTICS 13 /* in Vulkan's order; the last is mesh invocations */
#define PT_MESH_STATISTICS                                                                         \
    (VK_QUERY_PIPELINE_STATISTIC_TASK_SHADER_INVOCATIONS_BIT_EXT |                                 \
     VK_QUERY_PIPELINE_STATISTIC_MESH_SHADER_INVOCATIONS_BIT_EXT)

enum pt_query_kind {
    PT_QUERY_TIMESTAMP,
    PT_QUERY_STATISTICS,
    PT_QUERY_OCCLUSION,
    PT_QUERY_HARDWARE,
    PT_QUERY_KINDS,
};

struct pt_query {
    VkQueryPool pool; /* null for none */
    uint32_t first, count;
    enum pt_query_kind kind;
    bool is_end;    /* of a timestamp */
    bool is_lost;   /* it had to end early */
    bool of_meshes; /* of statistics: mesh draws need a query of their own (VUID 07076) */
    uint32_t draw;  /* that it counts, where each has its own */
};

/* Those of one submit or stage. */
struct pt_work_queries {
    PT_VEC(struct pt_query) queries;
    const char *lost[PT_QUERY_KINDS]; /* why some are missing; or NULL */
};

struct pt_own_pool {
    const struct pt_family *family;
    struct pt_query used;
    uint32_t size;
};

typedef PT_VEC(struct pt_own_pool) pt_own_pools;

/* The statistics that a family's queries count. */
VkQueryPipelineStatisticFlags pt_queries_statistics(const struct pt_vk_device *device,
                                                    const struct pt_family *family, bool of_meshes);

/* Fills in the pool and the first of *query. A new pool has `size` queries, and `chain` in its
 * create info. False, after pt_fail, on failure. */
bool pt_queries_take(pt_own_pools *pools, const struct pt_vk_queue *queue, uint32_t size,
                     const void *chain, struct pt_query *query);
void pt_queries_free(pt_own_pools *pools, const struct pt_vk_device *device);
#endif
