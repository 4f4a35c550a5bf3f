/* What a case needs beyond core Vulkan 1.3. Where the GPU lacks it, the app exits with 77. */
#ifndef PT_TEST_APP_EXTENSION_H
#define PT_TEST_APP_EXTENSION_H
#include "tests/app/app.h"

/* These are for a case's `require`. They add to the device that is about to be made. */
void extension_require(struct app *app, const char *name);
/* `features` is a static struct with its sType, and `flag` is one of its members. */
void extension_require_feature(struct app *app, void *features, size_t size, VkBool32 *flag,
                               const char *name);
#define EXTENSION_REQUIRE_FEATURE(app, features, member)                                           \
    extension_require_feature(app, &(features), sizeof(features), &(features).member, #member)
#ifdef VK_KHR_maintenance5
void extension_require_wide_flags(struct app *app); /* the ...Flags2 structs */
#endif

/* Fills in a struct of an extension's properties, which has its sType. */
void extension_properties(const struct app *app, void *properties);

/* A device command, named without "vk". Never NULL. */
PFN_vkVoidFunction extension_command(const struct app *app, const char *name);
#define EXTENSION_CALL(app, name, ...)                                                             \
    ((PFN_vk##name)extension_command(app, "vk" #name))(__VA_ARGS__)
#endif
