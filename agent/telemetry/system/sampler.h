/* Reads the machine's counters, and turns them into tracks and samples. */
#ifndef PT_TELEMETRY_SYSTEM_SAMPLER_H
#define PT_TELEMETRY_SYSTEM_SAMPLER_H
#include "agent/telemetry/gpu_identity.h"
#include "agent/telemetry/system/available_tracks.h"
#include "base/error.h"

#include <sys/types.h>

struct pt_sampler;

struct pt_sampler_setup {
    const char *root;         /* holds proc/ and sys/; "" outside tests */
    const pt_strings *chosen; /* patterns for keys */
    pid_t app;                /* leads its session; 0 for none */
    void (*send)(const struct pt_record *record);
};

/* What the setup points to must outlive it. NULL, with *err set, on failure. */
struct pt_sampler *pt_sampler_open(const struct pt_sampler_setup *setup, struct pt_error *err);
void pt_sampler_close(struct pt_sampler *sampler); /* accepts NULL */

/* Each adds to the GPUs that it follows, and is false when out of memory. The second takes all that
 * have a render node, from sysfs, since asking Vulkan would wake them. */
bool pt_sampler_add_gpu(struct pt_sampler *sampler, const struct pt_gpu_identity *gpu);
bool pt_sampler_add_all_gpus(struct pt_sampler *sampler);

/* Sends what the time since the last call was like; the first call sends nothing. A chosen counter
 * that has never had a value gets a track that says why. False when out of memory. */
bool pt_sampler_read(struct pt_sampler *sampler, uint64_t now_ns);
#endif
