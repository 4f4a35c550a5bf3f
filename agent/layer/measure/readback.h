/* Copies an image to the host, from the midst of a variant. For a thumbnail it copies only some
 * rows, since a blit would need features that many formats lack. */
#ifndef PT_LAYER_READBACK_H
#define PT_LAYER_READBACK_H
#include "agent/layer/measure/first_sample.h"
#include "agent/layer/measure/written_images.h"

struct pt_readback {
    const struct pt_vk_queue *queue;
    struct pt_stage_image about; /* it owns `absent_because`, and no other string */
    struct pt_row_shape shape;
    uint32_t texel_bytes;
    struct pt_host_buffer buffer;
    struct pt_own_image scratch; /* of a multisampled image: its resolved colour, or its depth */
};

/* Set `queue`, and in `about` the work, place, places, layer and is_upright; leave the rest zero.
 * `most_pixels` is 0 for the full size. The commands go outside any pass, and leave the image as it
 * was. If it cannot be read, `absent_because` says why. */
void pt_readback_record(struct pt_readback *readback, const struct pt_written_image *written,
                        uint32_t most_pixels, VkCommandBuffer commands);
/* Once those have run: appends a stage_image record, and its texels records. False, after pt_fail,
 * on failure. */
bool pt_readback_pack(const struct pt_readback *readback, pt_bytes *records);
void pt_readback_free(struct pt_readback *readback);
#endif
