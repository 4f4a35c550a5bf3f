/* What each command buffer does to performance queries, and whether it keeps their rules. As in
 * Vulkan, one thread at a time may record a given buffer. */
#ifndef PT_TEST_LAYER_COUNTER_RECORDING_H
#define PT_TEST_LAYER_COUNTER_RECORDING_H
#include "tests/layer/counters.h"

/* The commands that the layer sees. The rule that a query be a buffer's first and last command is
 * checked against these alone. */
enum recorded {
    RECORDED_DRAW,
    RECORDED_DISPATCH,
    RECORDED_PASS_BEGIN,
    RECORDED_PASS_END,
    RECORDED_OTHER,
};

void recording_begin(VkCommandBuffer cmd, bool inside_pass);
void recording_end(VkCommandBuffer cmd);
void recording_note(VkCommandBuffer cmd, enum recorded command);
void recording_execute(VkCommandBuffer cmd, VkCommandBuffer secondary);

/* These are false for a pool of another type, whose command must go on to the driver. */
bool recording_reset(VkCommandBuffer cmd, VkQueryPool pool, uint32_t first, uint32_t count);
bool recording_begin_query(VkCommandBuffer cmd, VkQueryPool pool, uint32_t query);
bool recording_end_query(VkCommandBuffer cmd, VkQueryPool pool, uint32_t query);

/* Applies the buffer's resets and queries to their pools. */
void recording_submit(VkCommandBuffer cmd, uint32_t pass);
#endif
