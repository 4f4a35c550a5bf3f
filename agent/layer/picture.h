#ifndef PT_LAYER_PICTURE_H
#define PT_LAYER_PICTURE_H
#include "agent/layer/device.h"

/* Sends what the job wants of an image that is about to be presented on the queue. Later calls do
 * nothing. Waits for the queue. */
void pt_picture_take_once(struct pt_queue *queue, VkImage image, VkFormat format,
                          VkExtent2D extent);
#endif
