/* One frame of the app: its segments so far, and what the user must be told about it. Only one
 * thread at a time may use it. */
#ifndef PT_LAYER_FRAME_H
#define PT_LAYER_FRAME_H
#include "agent/layer/frame/early_results.h"

struct pt_frame_segment {
    struct pt_segment segment;
    struct pt_early_results early_results;
};

struct pt_measured_frame {
    struct pt_frame_inventory inventory;
    PT_VEC(struct pt_frame_segment *) segments;
    VkImage shown;       /* the last image of the main window that its segments changed */
    struct pt_held held; /* it owns `others`, and no other string */
    pt_bytes about;      /* its gpu record and its notices */
    struct pt_gpu_identity gpu;
    bool has_gpu, has_several_gpus;
    bool is_later;        /* it stands in for the frame that was held first */
    uint32_t host_copies; /* of images */
    uint64_t host_copy_ns;
    uint32_t left_out; /* submits */
    char left_out_because[200];
    struct pt_error failure; /* no message if all is well */
};

void pt_frame_init(struct pt_measured_frame *frame);
/* Borrows a list of one device's batches, which all go to the driver in the end. With early jobs,
 * they have done so on return. Without one, the segment stays open. */
void pt_frame_add_segment(struct pt_measured_frame *frame, pt_batches batches,
                          const pt_jobs *early_jobs);
/* `because` goes on from "a submit". */
void pt_frame_leave_out(struct pt_measured_frame *frame, const struct pt_batch *batch,
                        const char *because);
void pt_frame_add_notice(struct pt_measured_frame *frame, enum pt_notice_kind kind,
                         const char *format, ...) PT_PRINTF(3);
/* Completes its records. `device` stands in if it has no segment. */
void pt_frame_finish(struct pt_measured_frame *frame, const struct pt_vk_device *device);
/* Equal for frames whose works correspond. */
uint64_t pt_frame_shape(const struct pt_measured_frame *frame);
/* Closes the segments that are open. */
void pt_frame_free(struct pt_measured_frame *frame);
#endif
