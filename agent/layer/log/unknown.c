#include "agent/layer/log/unknown.h"

#include "agent/layer/core/lock.h"
#include "agent/layer/log/command_buffer.h"

#include <stdio.h>

static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;
static char names[PT_MOST_UNKNOWN_COMMANDS][96];

static PFN_vkVoidFunction note(VkCommandBuffer handle, size_t index)
{
    const struct pt_command_buffer *buffer = pt_command_buffer_of(handle);
    struct pt_vk_device *device = buffer->device;
    pt_log_obstruct(buffer->log, "uses %s, which is newer than this build", names[index]);
    if (!device->unknown_commands[index])
        device->unknown_commands[index] = device->next(device->handle, names[index]);
    return device->unknown_commands[index];
}

/* In each ABI that passtime runs on, the caller clears the stack, and arguments fill the integer
 * registers, the floating-point ones and the stack in order. So these carry those of any command.
 */
#define EIGHT(type, n)                                                                             \
    type n##0, type n##1, type n##2, type n##3, type n##4, type n##5, type n##6, type n##7
#define PARAMETERS                                                                                 \
    VkCommandBuffer handle, EIGHT(uintptr_t, a), EIGHT(uintptr_t, b), EIGHT(uintptr_t, c),         \
        EIGHT(double, f)
#define ARGUMENTS handle, EIGHT(, a), EIGHT(, b), EIGHT(, c), EIGHT(, f)
typedef uintptr_t VKAPI_PTR any_command(PARAMETERS);

#define STUB(high, low)                                                                            \
    __attribute__((no_sanitize("address", "undefined"))) static VKAPI_ATTR uintptr_t VKAPI_CALL    \
        stub_##high##low(PARAMETERS)                                                               \
    {                                                                                              \
        return ((any_command *)note(handle, 8 * (high) + (low)))(ARGUMENTS);                       \
    }
#define ADDRESS(high, low) (PFN_vkVoidFunction) stub_##high##low,
// clang-format off
#define ROW(X, n) X(n, 0) X(n, 1) X(n, 2) X(n, 3) X(n, 4) X(n, 5) X(n, 6) X(n, 7)
#define ALL(X) ROW(X, 0) ROW(X, 1) ROW(X, 2) ROW(X, 3) ROW(X, 4) ROW(X, 5) ROW(X, 6) ROW(X, 7) \
    ROW(X, 8) ROW(X, 9) ROW(X, 10) ROW(X, 11) ROW(X, 12) ROW(X, 13) ROW(X, 14) ROW(X, 15)
// clang-format on

ALL(STUB)

PFN_vkVoidFunction pt_unknown_command_stub(const char *name)
{
    static const PFN_vkVoidFunction stubs[PT_MOST_UNKNOWN_COMMANDS] = {ALL(ADDRESS)};
    PT_LOCKED(&adding);
    for (size_t i = 0; i < PT_COUNT(names); i++) {
        if (!*names[i])
            snprintf(names[i], sizeof names[i], "%s", name);
        if (strcmp(names[i], name) == 0)
            return stubs[i];
    }
    return NULL;
}
