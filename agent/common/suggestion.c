#include "agent/common/suggestion.h"

#include "agent/common/channel.h"

#include <stdarg.h>
#include <stdio.h>

void pt_suggest(struct pt_error *err, struct pt_suggestion suggestion, const char *advice, ...)
{
    char text[200];
    va_list arguments;
    va_start(arguments, advice);
    vsnprintf(text, sizeof text, advice, arguments);
    va_end(arguments);
    pt_error_append(err, "%s", text);
    suggestion.advice = text;
    pt_channel_send(PT_RECORD(SUGGESTION, .suggestion = suggestion));
}

struct pt_suggestion pt_suggestion_of_watchdog(const struct pt_target *target)
{
    const uint64_t longer_s = UINT64_C(4) * pt_watchdog_s(target->watchdog_s);
    return (struct pt_suggestion){PT_SETTING_WATCHDOG,
                                  .value = (uint32_t)PT_MIN(longer_s, PT_MAX_WATCHDOG_S)};
}
