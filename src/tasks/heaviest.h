/* The draws and pipelines of a pass that are most worth an experiment. No I/O. A draw weighs its
 * vertices and fragments if `counted` has them; that list may be NULL. */
#ifndef PT_TASKS_HEAVIEST_H
#define PT_TASKS_HEAVIEST_H
#include "wire/records.h"

struct pt_pipeline_use {
    uint32_t pipeline;
    uint32_t first, draws;
    uint32_t places; /* runs of its draws, with other pipelines' between them */
    double weight;
};

typedef PT_VEC(struct pt_pipeline_use) pt_pipeline_uses;

/* Both fill an empty list, heaviest first. False when out of memory. */
bool pt_heaviest_pipelines(const pt_draw_runs *runs, const struct pt_draw_list *counted,
                           pt_pipeline_uses *out);
bool pt_heaviest_draws(const struct pt_draw_list *counted, size_t most, pt_u32s *out);
#endif
