/* What the driver says of the code that it makes for a pipeline. The pipeline is made again for
 * that, so the app's own are compiled as they would be without the layer. */
#ifndef PT_LAYER_EXECUTABLES_H
#define PT_LAYER_EXECUTABLES_H
#include "agent/layer/objects/objects.h"
#include "wire/records.h"

/* Packs the executable records of a frame's pipeline, with the job's replacements; or one that says
 * why there are none. `device` is that of an open segment, or NULL. False when out of memory. */
bool pt_executables_pack(const struct pt_vk_device *device, struct pt_numbered pipeline,
                         const struct pt_job *job, pt_bytes *out);
#endif
