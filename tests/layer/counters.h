/* "counters": VK_KHR_performance_query, with answers worked out from the commands that a query
 * holds. Results are known as soon as they are submitted. Misuse is reported with support_report.
 * Every function here is safe on any thread. */
#ifndef PT_TEST_LAYER_COUNTERS_H
#define PT_TEST_LAYER_COUNTERS_H
#include "tests/layer/support.h"

/* In the order of enumeration. */
enum counter {
    COUNTER_DRAWS,
    COUNTER_DISPATCHES,
    COUNTER_BUSY,
    COUNTER_BUFFER_DRAWS,
    COUNTER_COUNT,
};

/* What a query held. An indirect command counts as one. */
struct counter_tally {
    uint32_t draws, dispatches;
};

struct counter_scopes {
    bool render_pass, command_buffer;
};

/* In counter_offer.c. */
uint32_t counters_passes(uint32_t counter_count);
VkPerformanceCounterScopeKHR counters_scope(enum counter counter);
/* Writes only the member that the counter's storage names. */
void counters_evaluate(enum counter counter, struct counter_tally tally,
                       VkPerformanceCounterResultKHR *result);
bool counters_lock_held(void);

/* In counter_pools.c. False, with *scopes untouched, for a pool of another type. */
bool counters_find_pool(VkQueryPool handle, struct counter_scopes *scopes);
bool counters_reset(VkQueryPool handle, uint32_t first, uint32_t count);
/* Notes that one pass of a query was submitted. */
void counters_complete(VkQueryPool handle, uint32_t query, uint32_t pass,
                       struct counter_tally tally);
#endif
