#include "agent/layer/live/cpu_use.h"

#include "agent/telemetry/kernel_file.h"
#include "base/clock.h"
#include "wire/recording.h"

#include <fcntl.h>
#include <string.h>

enum {
    STRETCH_MS = 100, /* so that the reading costs a fast app next to nothing */
};

/* The process's time on the cores, and this thread's wait for one. */
static uint64_t wanted_ns(void)
{
    struct timespec used = {0};
    char text[128] = "";
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    pt_kernel_read(AT_FDCWD, text, sizeof text, "/proc/thread-self/schedstat");
    return (uint64_t)used.tv_sec * PT_SECOND + (uint64_t)used.tv_nsec +
           strtoull(text + strcspn(text, " "), NULL, 10);
}

uint32_t pt_live_cpu_use(uint64_t now_ns)
{
    static uint64_t since_ns, before_ns;
    static uint32_t use;
    if (now_ns - since_ns < STRETCH_MS * PT_MS)
        return use;
    const uint64_t total_ns = wanted_ns();
    const uint64_t share = (total_ns - before_ns) / ((now_ns - since_ns) / PT_WHOLE_CORE);
    /* The total falls where another thread presents. */
    use = since_ns && total_ns >= before_ns ? (uint32_t)PT_MIN(share + 1, PT_WHOLE_CORE) : 0;
    since_ns = now_ns;
    before_ns = total_ns;
    return use;
}
