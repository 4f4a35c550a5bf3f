/* Records the buffers of one batch of a variant. */
#ifndef PT_LAYER_RERECORD_H
#define PT_LAYER_RERECORD_H
#include "agent/layer/measure/variant.h"

/* Sets the buffers of *info, and moves *work past the batch's works. False, after pt_fail, on
 * failure. */
bool pt_rerecord(struct pt_variant *variant, const struct pt_batch *batch, size_t *work,
                 VkSubmitInfo2 *info);
#endif
