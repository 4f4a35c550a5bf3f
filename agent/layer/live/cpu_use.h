/* How much of a core the process wants. The time outside Vulkan's waits does not show it, since the
 * app may sleep then. Only under the lock of the live frames. */
#ifndef PT_LIVE_CPU_USE_H
#define PT_LIVE_CPU_USE_H
#include <stdint.h>

/* At a present. As in a bars record, over the latest tenth of a second or so. */
uint32_t pt_live_cpu_use(uint64_t now_ns);
#endif
