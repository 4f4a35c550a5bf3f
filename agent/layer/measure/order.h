/* How semaphores order batches that the layer has kept from the driver. No call to a driver. */
#ifndef PT_LAYER_ORDER_H
#define PT_LAYER_ORDER_H
#include "agent/layer/log/batch.h"

bool pt_batch_signals(const struct pt_batch *batch, const struct pt_vk_device *device,
                      VkSemaphore semaphore, uint64_t least);
/* Whether it could run after `earlier` and the work in the driver, with no further call from the
 * app. Its queue is no part of the question. */
bool pt_batch_is_ready(const struct pt_batch *batch, const pt_batches *earlier);
/* Appends those of a device's batches that can run now, in an order in which they can. */
bool pt_batches_runnable(const pt_batches *all, const struct pt_vk_device *device, pt_batches *out);
/* The earlier batch whose signal ends a wait of batch `index`: the last one for a binary semaphore,
 * and the first to reach the value for a timeline. SIZE_MAX if the signal is in the driver. */
size_t pt_batches_signaller(const pt_batches *batches, size_t index,
                            const VkSemaphoreSubmitInfo *wait);
/* Whether a timeline reaches the value only through one of these batches. */
bool pt_batches_owe_value(const pt_batches *batches, const struct pt_vk_device *device,
                          VkSemaphore semaphore, uint64_t value);
/* Call it for a batch that has gone to the driver, and can run there. */
void pt_batch_promise(const struct pt_batch *batch);
#endif
