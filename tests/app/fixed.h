/* Pipelines like app->plain_pipeline, but with a static viewport and scissor. */
#ifndef PT_TEST_APP_FIXED_H
#define PT_TEST_APP_FIXED_H
#include "tests/app/pipelines.h"

void fixed_give_name(const struct app *app, VkObjectType type, uint64_t handle, const char *name);
/* Named "fixed scissor", with a fragment module named "gradient". */
VkPipeline fixed_create(struct app *app);
/* Linked from two libraries, whose code is in no module. Needs APP_NEEDS_LIBRARIES. */
VkPipeline fixed_create_linked(struct app *app);
#endif
