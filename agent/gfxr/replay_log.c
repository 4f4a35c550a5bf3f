#include "agent/gfxr/replay_log.h"

#include "base/vec.h"

#include <string.h>

/* The first that a warning contains decides. */
static const struct {
    const char *words;
    enum pt_replay_log_kind kind;
} signs[] = {
    /* None of these is GPU work of the app's. */
    {"that failed during capture", PT_REPLAY_LOG_NONE},
    {"window resize", PT_REPLAY_LOG_NONE},
    {"debug marker", PT_REPLAY_LOG_NONE},
    {"DebugUtils", PT_REPLAY_LOG_NONE},
    {"DebugMarker", PT_REPLAY_LOG_NONE},
    {"DebugReport", PT_REPLAY_LOG_NONE},
    {"Unsupported function vkGetPhysicalDevice", PT_REPLAY_LOG_NONE},

    {"Extension VK_", PT_REPLAY_LOG_EXTENSION},
    {"no-op behavior", PT_REPLAY_LOG_SKIPPED},
    {"Skipping", PT_REPLAY_LOG_SKIPPED},
    {"State snapshot", PT_REPLAY_LOG_SKIPPED},
    {"Failed to decode", PT_REPLAY_LOG_SKIPPED},
    {"Failed to read", PT_REPLAY_LOG_SKIPPED},
    {"decompression failed", PT_REPLAY_LOG_SKIPPED},
    {"Failed to map handle", PT_REPLAY_LOG_DOUBT},
    {"The captured application used", PT_REPLAY_LOG_DOUBT},
    {"unsupported surface imageFormat", PT_REPLAY_LOG_DOUBT},
};

enum pt_replay_log_kind pt_replay_log_classify(const char *line, const char **text)
{
    static const char *const prefixes[] = {"[gfxrecon] WARNING - ", "[gfxrecon] ERROR - "};
    for (size_t level = 0; level < PT_COUNT(prefixes); level++) {
        const char *found = strstr(line, prefixes[level]);
        if (!found)
            continue;
        *text = found + strlen(prefixes[level]);
        for (size_t i = 0; i < PT_COUNT(signs); i++)
            if (strstr(*text, signs[i].words))
                return signs[i].kind;
        return level > 0 ? PT_REPLAY_LOG_DOUBT : PT_REPLAY_LOG_NONE;
    }
    return PT_REPLAY_LOG_NONE;
}

void pt_gfxr_note_cause(const char *line, struct pt_error *cause)
{
    static const char *const grave_warnings[] = {"CaptureReplay", "unrecognized VkStructureType",
                                                 "The captured application used"};
    const char *start = strstr(line, "[gfxrecon] ");
    const char *text = start ? strstr(start, " - ") : NULL;
    if (!text || *cause->message)
        return;
    bool grave = strstr(start, "] ERROR - ") || strstr(start, "] FATAL - ");
    for (size_t i = 0; i < PT_COUNT(grave_warnings); i++)
        grave |= strstr(text, grave_warnings[i]) != NULL;
    if (grave)
        pt_error_set(cause, "%.400s", text + strlen(" - "));
}
