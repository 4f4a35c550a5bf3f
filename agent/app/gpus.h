/* The device's GPUs, as Vulkan lists them. Each call blocks, and gives up when cancelled. */
#ifndef PT_AGENT_GPUS_H
#define PT_AGENT_GPUS_H
#include "agent/telemetry/gpu_identity.h"
#include "base/error.h"
#include "wire/records.h"

/* The method: sends a gpu record for each. */
bool pt_agent_gpus(struct pt_error *err);

/* Sets *out to the GPU that the hello asked for, or to NULL if it asked for none. The record lasts
 * until a hello asks for another. Only the first call has to look. */
bool pt_gpu_chosen(const struct pt_gpu **out, struct pt_error *err);
/* Of the GPU that pt_gpu_chosen last gave. */
const struct pt_gpu_identity *pt_gpu_chosen_identity(void);

/* Whether the kernel shows a GPU. It does not block. */
bool pt_machine_has_gpu(void);
#endif
