/* The commands of one frame. */
#ifndef PT_SAMPLE_FRAME_H
#define PT_SAMPLE_FRAME_H
#include "agent/sample/kit/screen.h"
#include "agent/sample/options.h"
#include "agent/sample/targets.h"

struct sample {
    struct kit_gpu gpu;
    struct kit_screen screen;
    struct sample_passes passes;
    struct sample_targets targets;
    struct sample_scales scales;
};

/* Records the five stages. They depend on `frame` alone, and read nothing from earlier frames. */
void sample_frame_record(const struct sample *sample, VkCommandBuffer cmd, uint64_t frame);
#endif
