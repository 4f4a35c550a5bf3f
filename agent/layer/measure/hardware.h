/* VK_KHR_performance_query: the driver's own counters. */
#ifndef PT_LAYER_HARDWARE_H
#define PT_LAYER_HARDWARE_H
#include "agent/layer/measure/queries.h"
#include "wire/records.h"

struct pt_hardware_counter {
    size_t known; /* its place among the ids */
    VkPerformanceCounterStorageKHR storage;
    bool is_average;
};

struct pt_family_counters {
    uint32_t index, passes;
    PT_VEC(struct pt_hardware_counter) counters;
    pt_u32s counter_indices;
};

/* All zeroes is none. */
struct pt_hardware {
    const struct pt_vk_device *device; /* while it has the profiling lock */
    pt_strings ids;
    PT_VEC(struct pt_family_counters) families;
};

/* If the job wants them: takes the profiling lock, which must be held before any buffer is begun,
 * appends a record for each counter, and chooses each family's. Stop it also after a failure. */
bool pt_hardware_start(struct pt_hardware *hardware, const struct pt_vk_device *device,
                       const struct pt_job *job, pt_bytes *records);
void pt_hardware_stop(struct pt_hardware *hardware);
const struct pt_family_counters *pt_hardware_of(const struct pt_hardware *hardware,
                                                const struct pt_family *family);
VkQueryPoolPerformanceCreateInfoKHR pt_hardware_pool_info(const struct pt_family_counters *family);

/* Fills in a work's value for each of the ids, and why any is absent. */
void pt_hardware_read(const struct pt_hardware *hardware, const struct pt_family *family,
                      const struct pt_work_queries *measured, double *values, const char **reasons);
#endif
