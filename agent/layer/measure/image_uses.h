/* What a pipeline's shaders can do with the images in its descriptors. */
#ifndef PT_LAYER_IMAGE_USES_H
#define PT_LAYER_IMAGE_USES_H
#include "agent/layer/objects/descriptors.h"
#include "agent/layer/objects/pipelines.h"
#include "agent/layer/objects/reflection.h"
#include "base/map.h"

struct pt_descriptor_use {
    bool reads, writes;
    const char *name; /* of the shader's variable; or "" */
};

/* `reflections` caches them for each module; start it as all zeroes. NULL if the code cannot be
 * followed. */
const struct pt_reflection *pt_reflection_of(struct pt_map *reflections,
                                             const struct pt_module *module);
void pt_reflections_free(struct pt_map *reflections);

/* Where the code is not known, as with a NULL pipeline, it is all that the descriptor allows. */
struct pt_descriptor_use pt_descriptor_use(struct pt_map *reflections,
                                           const struct pt_known_pipeline *pipeline, uint32_t set,
                                           const struct pt_descriptor *descriptor);
#endif
