/* Helpers for the behaviours. */
#ifndef PT_TEST_LAYER_SUPPORT_H
#define PT_TEST_LAYER_SUPPORT_H
#include "base/error.h"
#include "base/vec.h"
#include "tests/layer/behaviour.h"

/* Prints a line that starts with "TEST LAYER ERROR: " on standard error. */
void support_report(const char *format, ...) PT_PRINTF(1);

/* Aborts: a test must not go on against a device that is half pretended. */
_Noreturn void support_out_of_memory(void);
#define SUPPORT_APPEND(vec, ...) (PT_APPEND(vec, __VA_ARGS__) ? (void)0 : support_out_of_memory())

/* A copy of an array, never NULL. The caller frees it. */
void *support_copy(const void *items, size_t count, size_t item_size);

/* The first struct of a type in a pNext chain, or NULL. */
void *support_find(const void *chain, VkStructureType type);

/* The first step of Vulkan's two-call idiom, for a list of `total`. Leaves in *count how many
 * entries to write to `out`, unless that is NULL. */
VkResult support_enumerate(uint32_t total, uint32_t *count, const void *out);
#endif
