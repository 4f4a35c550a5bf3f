#include "agent/layer/core/failure.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char cause[400];
static _Thread_local bool has_cause;
static atomic_bool lost_track;

bool pt_fail(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!has_cause)
        vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    has_cause = true;
    return false;
}

const char *pt_failure_take(void)
{
    const char *text = has_cause ? cause : "the layer failed";
    has_cause = false;
    return text;
}

bool pt_check_result(VkResult result, const char *call)
{
    if (result == VK_SUCCESS)
        return true;
    const char *member = strstr(call, "vk->");
    const char *name = member ? member + 4 : call;
    return pt_fail("%s%.*s failed with VkResult %d%s", member ? "vk" : "", (int)strcspn(name, "("),
                   name, result, result == VK_ERROR_DEVICE_LOST ? " (device lost)" : "");
}

void pt_lose_track(void)
{
    lost_track = true;
}

bool pt_has_lost_track(void)
{
    return lost_track;
}
