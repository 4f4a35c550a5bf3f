/* The kit is the Vulkan boilerplate that the sample and the test app share. Neither can go on after
 * a failure, so no kit function returns one: it prints the cause and ends the program. */
#ifndef PT_KIT_FAIL_H
#define PT_KIT_FAIL_H
#include <stddef.h>
#include <vulkan/vulkan.h>

#define KIT_COUNT(array) ((uint32_t)(sizeof(array) / sizeof((array)[0])))

enum kit_status {
    KIT_FAILED = 1,
    KIT_USAGE = 2,
    KIT_SKIPPED = 77, /* Automake's status for a test that cannot run here */
};

_Noreturn void kit_exit(enum kit_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Ends the program when `result` is an error. `call` is the source text that gave it. */
void kit_check(VkResult result, const char *call);
#define KIT_CHECK(call) kit_check(call, #call)

/* Zeroed memory, never NULL. The caller frees it. */
void *kit_calloc(size_t count, size_t size) __attribute__((returns_nonnull));
#endif
