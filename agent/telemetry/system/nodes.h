/* The GPUs that sysfs lists, found without waking any. */
#ifndef PT_TELEMETRY_SYSTEM_NODES_H
#define PT_TELEMETRY_SYSTEM_NODES_H
#include "agent/telemetry/gpu_identity.h"
#include "base/vec.h"

typedef PT_VEC(struct pt_gpu_identity) pt_gpu_identities;

/* Appends one for each render node, in their order. False when out of memory. */
bool pt_find_gpus(const char *root, pt_gpu_identities *gpus);
#endif
