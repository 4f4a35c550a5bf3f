#include "agent/sample/kit/fail.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

void kit_exit(enum kit_status status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fprintf(stderr, "%s: ", program_invocation_short_name);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    if (status == KIT_USAGE)
        fprintf(stderr, "Try '%s --help'.\n", program_invocation_short_name);
    exit((int)status);
}

static const char *describe(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of GPU memory";
    case VK_ERROR_DEVICE_LOST:
        return "the GPU was lost";
    case VK_ERROR_SURFACE_LOST_KHR:
        return "the window was lost";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no suitable Vulkan driver is installed";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
        return "the driver lacks an extension";
    case VK_ERROR_FEATURE_NOT_PRESENT:
        return "the driver lacks a feature";
    default:
        return "the driver gave an error";
    }
}

void kit_check(VkResult result, const char *call)
{
    if (result < 0)
        kit_exit(KIT_FAILED, "%.*s failed: %s (VkResult %d)", (int)strcspn(call, "("), call,
                 describe(result), result);
}

void *kit_calloc(size_t count, size_t size)
{
    void *memory = calloc(count > 0 ? count : 1, size);
    if (!memory)
        kit_exit(KIT_FAILED, "out of memory");
    return memory;
}
