/* Changes the draws that the job names: leaves them out, or cuts them to one pixel. */
#ifndef PT_LAYER_EXPERIMENT_H
#define PT_LAYER_EXPERIMENT_H
#include "agent/layer/device.h"

#define PT_MAX_SCISSORS 32

struct pt_recording;

/* Known only in a job that has scissored draws. */
struct pt_scissors {
    enum {
        PT_SCISSORS_NONE, /* nothing is rasterised */
        PT_SCISSORS_STATIC,
        PT_SCISSORS_DYNAMIC,
        PT_SCISSORS_WITH_COUNT,
    } kind;
    uint32_t count;
    VkRect2D *areas; /* of a pipeline's static ones */
};

/* What the app has set in a recording. */
struct pt_scissor_state {
    VkRect2D areas[PT_MAX_SCISSORS];
    uint32_t count;
    bool shrunk; /* the driver has others, of one pixel */
};

struct pt_dynamic_states {
    VkPipelineDynamicStateCreateInfo info;
    PT_VEC(VkDynamicState) list;
};

/* Describes a pipeline's scissors, and makes static ones dynamic: *info then points into *states,
 * whose list the caller frees. False, with the measuring stopped, on failure. */
bool pt_experiment_free_scissors(VkGraphicsPipelineCreateInfo *info,
                                 struct pt_dynamic_states *states, struct pt_scissors *out);
/* After a pipeline is bound: sets the scissors that were static in it. */
void pt_experiment_bind(struct pt_recording *recording, const struct pt_scissors *scissors);
/* Before the recording's draw command of that number. False if it must be left out. */
bool pt_experiment_draw(struct pt_recording *recording, uint32_t call);
#endif
