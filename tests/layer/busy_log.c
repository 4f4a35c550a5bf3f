/* "busy-log": appends a line to the file PASSTIME_TEST_BUSY_LOG for each stretch from a submit
 * until the queue is found idle, with its start and end on CLOCK_MONOTONIC. A made-up driver can
 * then sample its counters. For apps that submit on one thread, to one queue. */
#include "base/clock.h"
#include "tests/layer/behaviour.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

NEXT(QueueSubmit);
NEXT(QueueSubmit2);
NEXT(QueueWaitIdle);

static uint64_t since_ns;

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *infos, VkFence fence)
{
    since_ns = since_ns ? since_ns : pt_now_ns();
    return next_QueueSubmit(queue, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit2(VkQueue queue, uint32_t count,
                                              const VkSubmitInfo2 *infos, VkFence fence)
{
    since_ns = since_ns ? since_ns : pt_now_ns();
    return next_QueueSubmit2(queue, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_idle(VkQueue queue)
{
    const VkResult result = next_QueueWaitIdle(queue);
    const uint64_t end_ns = pt_now_ns();
    const char *path = getenv("PASSTIME_TEST_BUSY_LOG");
    FILE *log = since_ns && path ? fopen(path, "ae") : NULL;
    if (log) {
        fprintf(log, "%" PRIu64 " %" PRIu64 "\n", since_ns, end_ns);
        fclose(log);
    }
    since_ns = 0;
    return result;
}

const struct hook busy_log_hooks[] = {
    HOOK(QueueSubmit, submit), HOOK(QueueSubmit2, submit2), HOOK(QueueWaitIdle, wait_idle), {0}};
