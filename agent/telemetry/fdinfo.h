/*
 * Parses /proc/PID/fdinfo/FD of a DRM device, as the kernel's drm-usage-stats describes it.
 * No I/O and no allocation; safe on any thread.
 */
#ifndef PT_TELEMETRY_FDINFO_H
#define PT_TELEMETRY_FDINFO_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PT_FDINFO_MAX_ENGINES 16
#define PT_FDINFO_NAME_SIZE 32

struct pt_fdinfo_engine {
    char name[PT_FDINFO_NAME_SIZE];
    uint64_t capacity; /* how many such engines share the counters; at least 1 */
    bool has_busy_ns, has_cycles, has_total_cycles;
    uint64_t busy_ns;
    uint64_t cycles;       /* spent on this client's work */
    uint64_t total_cycles; /* gone by, busy or not; xe gives this in place of a time */
};

struct pt_fdinfo {
    char driver[PT_FDINFO_NAME_SIZE];
    char pdev[PT_FDINFO_NAME_SIZE]; /* as "0000:08:00.0"; "" off the PCI bus */
    bool has_client_id;
    uint64_t client_id; /* may repeat on another GPU */
    bool has_resident;
    uint64_t resident_bytes; /* in all regions; a shared buffer counts in each client */
    size_t engine_count;
    struct pt_fdinfo_engine engines[PT_FDINFO_MAX_ENGINES]; /* in the order first named */
};

/*
 * `text` needs no NUL. Skips unknown keys, malformed lines, and engines that do not fit.
 * False, with *out untouched, when the text names no DRM driver.
 */
bool pt_fdinfo_parse(const char *text, size_t size, struct pt_fdinfo *out);

/* NULL if there is none of that name. */
const struct pt_fdinfo_engine *pt_fdinfo_engine(const struct pt_fdinfo *info, const char *name);

/*
 * Moves `info` on to a later reading of the same client. A counter may step back for a while;
 * it then keeps its larger value.
 */
void pt_fdinfo_advance(struct pt_fdinfo *info, const struct pt_fdinfo *later);

/* Whether two readings of this engine give a share. */
bool pt_fdinfo_engine_is_timed(const struct pt_fdinfo_engine *engine);
bool pt_fdinfo_gives_times(const struct pt_fdinfo *info);

/*
 * The share of an engine's capacity that a client took between two readings `wall_ns` apart. It can
 * pass 1 where the driver books a job's time at its end. `before` is NULL for an engine that had no
 * line yet. 0 for an engine that is not timed.
 */
double pt_fdinfo_engine_share(const struct pt_fdinfo_engine *before,
                              const struct pt_fdinfo_engine *after, uint64_t wall_ns);
#endif
