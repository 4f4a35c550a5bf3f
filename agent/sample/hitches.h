/* The extra work that makes some of the sample's frames slow. */
#ifndef PT_SAMPLE_HITCHES_H
#define PT_SAMPLE_HITCHES_H
#include "agent/sample/kit/pipeline.h"
#include "agent/sample/kit/resource.h"
#include "agent/sample/options.h"

struct sample_hitches {
    const struct sample_options *options;
    struct kit_layout effect_layout;
    struct kit_buffer staging, level;
    void *mapped; /* of `staging` */
};

static inline uint32_t sample_hitch_at(struct sample_hitch hitch, uint64_t frame)
{
    return hitch.every && frame % hitch.every == 0 ? hitch.amount : 0;
}

struct sample_hitches sample_hitches_create(struct kit_gpu *gpu,
                                            const struct sample_options *options);
/* Does what is due in that frame, before its passes. `cmd` is being recorded. */
void sample_hitches_run(const struct sample_hitches *hitches, struct kit_gpu *gpu,
                        VkCommandBuffer cmd, uint64_t frame);
#endif
