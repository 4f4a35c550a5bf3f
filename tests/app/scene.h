/* Acceleration structures for one rectangle of two triangles. Two of the 4×2 rays of rays.glsl hit
 * it. */
#ifndef PT_TEST_APP_SCENE_H
#define PT_TEST_APP_SCENE_H
#include "tests/app/tally.h"

struct scene_structure {
    VkAccelerationStructureKHR handle;
    VkAccelerationStructureGeometryKHR geometry;
    VkAccelerationStructureBuildGeometryInfoKHR build; /* without its geometry */
    uint32_t primitives;
    struct block range; /* for an indirect build */
};

struct scene {
    struct scene_structure rectangle, copy, top; /* the top one holds the copy */
    struct kit_layout layout;
    VkDescriptorSet set; /* the tally, and the top structure */
    bool builds_indirectly;
};

void scene_require(struct app *app, bool builds_indirectly);
/* `stages` are those that trace rays. */
void scene_create(struct app *app, struct scene *scene, const struct tally *tally,
                  VkShaderStageFlags stages);
/* "Build" 2 primitives, "Refit" 2, "Copy", and "Build top" 1. */
void scene_build(const struct app *app, const struct scene *scene, VkCommandBuffer cmd);
void scene_destroy(const struct app *app, const struct scene *scene);
#endif
