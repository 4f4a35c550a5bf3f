/* The queues, and the command buffers that each lends for one frame. */
#ifndef PT_TEST_APP_QUEUES_H
#define PT_TEST_APP_QUEUES_H
#include "tests/app/app.h"

/* Creates the device with the main queue, and with the others if `several`. */
void queues_start_device(struct app *app, const VkPhysicalDeviceFeatures2 *features, bool several);

/* Takes back every command buffer. None may be pending. */
void queues_recycle(struct app *app);

/* Each of these lends a buffer that is recording. The caller ends it with queues_end. */
VkCommandBuffer queues_begin(struct app *app); /* on the main queue, for one submit */
VkCommandBuffer queues_begin_on(struct app *app, struct app_queue *queue,
                                VkCommandBufferUsageFlags usage);
/* `inheritance` is NULL for a secondary that runs outside any pass. */
VkCommandBuffer queues_begin_secondary(struct app *app, VkCommandBufferUsageFlags usage,
                                       const VkCommandBufferInheritanceInfo *inheritance);
/* Returns `cmd`. */
VkCommandBuffer queues_end(VkCommandBuffer cmd);
#endif
