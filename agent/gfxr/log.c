#include "agent/gfxr/log.h"

#include "base/vec.h"

#include <string.h>

/* The first that a warning contains decides. */
static const struct {
    const char *words;
    enum pt_complaint complaint;
} signs[] = {
    /* None of these is GPU work of the app's. */
    {"that failed during capture", PT_COMPLAINT_NONE},
    {"window resize", PT_COMPLAINT_NONE},
    {"debug marker", PT_COMPLAINT_NONE},
    {"DebugUtils", PT_COMPLAINT_NONE},
    {"DebugMarker", PT_COMPLAINT_NONE},
    {"DebugReport", PT_COMPLAINT_NONE},
    {"Unsupported function vkGetPhysicalDevice", PT_COMPLAINT_NONE},

    {"Extension VK_", PT_COMPLAINT_EXTENSION},
    {"no-op behavior", PT_COMPLAINT_SKIPPED},
    {"Skipping", PT_COMPLAINT_SKIPPED},
    {"State snapshot", PT_COMPLAINT_SKIPPED},
    {"Failed to decode", PT_COMPLAINT_SKIPPED},
    {"Failed to read", PT_COMPLAINT_SKIPPED},
    {"decompression failed", PT_COMPLAINT_SKIPPED},
    {"Failed to map handle", PT_COMPLAINT_DOUBT},
    {"The captured application used", PT_COMPLAINT_DOUBT},
};

enum pt_complaint pt_complaint_in(const char *line, const char **text)
{
    static const char *const prefixes[] = {"[gfxrecon] WARNING - ", "[gfxrecon] ERROR - "};
    for (size_t level = 0; level < PT_COUNT(prefixes); level++) {
        const char *found = strstr(line, prefixes[level]);
        if (!found)
            continue;
        *text = found + strlen(prefixes[level]);
        for (size_t i = 0; i < PT_COUNT(signs); i++)
            if (strstr(*text, signs[i].words))
                return signs[i].complaint;
        return level > 0 ? PT_COMPLAINT_DOUBT : PT_COMPLAINT_NONE;
    }
    return PT_COMPLAINT_NONE;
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
