/* Which attachments a stage may read through its descriptors. It errs towards "read": a set holds
 * every image that was ever written to it. Only a job that describes the frame follows them. */
#ifndef PT_LAYER_READS_H
#define PT_LAYER_READS_H
#include "agent/layer/recording.h"

void pt_reads_note_image(uint32_t number, const VkImageCreateInfo *info);
void pt_reads_note_transition(const struct pt_device *device, const struct pt_transition *change);
/* Adds a step for each set and pushed image that is bound there. */
void pt_reads_add_steps(struct pt_recording *recording, VkPipelineBindPoint point);
/* Adds such a step's images, as they are when it is submitted. */
void pt_reads_resolve(const struct pt_device *device, const struct pt_binding *binding,
                      pt_u32s *images);
void pt_reads_send_usage(const struct pt_device *device);
void pt_reads_free(struct pt_device *device);

/* Adds a number unless it is there. */
void pt_numbers_include(pt_u32s *numbers, uint32_t number);
/* 0 for an unknown image. */
uint32_t pt_image_number(const struct pt_device *device, VkImage handle);
#endif
