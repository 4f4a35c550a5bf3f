/* Turns what shaders did into a count that any profile has. They add 3 to the tally, and the pass
 * "Tally" then draws that many vertices. The host resets it, so a frame that is repeated without
 * being restored draws more. */
#ifndef PT_TEST_APP_TALLY_H
#define PT_TEST_APP_TALLY_H
#include "tests/app/block.h"

struct tally {
    struct block block;  /* a VkDrawIndirectCommand */
    VkDescriptorSet set; /* of app->compute_layout */
};

/* For app->compute_layout. Each group is one invocation, which adds 3. */
extern const struct kit_spirv tally_shader;

struct tally tally_create(struct app *app);
/* Resets the tally, and begins the frame's command buffer. Ends the program if the frame before did
 * not reach `vertices`. */
VkCommandBuffer tally_begin_frame(struct app *app, const struct tally *tally, uint32_t vertices);
/* Records the pass, and submits `cmd` as the frame's last. */
void tally_end_frame(struct app *app, const struct tally *tally, VkCommandBuffer cmd);
#endif
