#include "wire/choice.h"

#include "base/patterns.h"

static bool matches(const struct pt_track_info *track, const char *pattern)
{
    const char *key = track->key;
    const bool is_trace = track->kind == PT_HOLDS_EVENTS;
    if (is_trace != (strncasecmp(pattern, "trace.", 6) == 0))
        return false;
    const size_t length = strlen(pattern);
    /* A driver's counter has only a number for a key. */
    return pt_pattern_matches(pattern, key) ||
           (pt_pattern_matches("gpu.counter.*", key) && pt_pattern_matches(pattern, track->name)) ||
           strcasecmp(pattern, is_trace ? "trace.all" : "all") == 0 ||
           (strncasecmp(pattern, key, length) == 0 && key[length] == '.') ||
           (strcasecmp(pattern, "default") == 0 && track->is_default);
}

bool pt_choice_has(const pt_strings *patterns, const struct pt_track_info *track)
{
    PT_EACH (pattern, patterns)
        if (matches(track, *pattern))
            return true;
    return !patterns->count && track->is_default;
}

bool pt_choice_check(const pt_strings *patterns, const struct pt_track_info *available,
                     size_t count, struct pt_error *err)
{
    bool any = !patterns->count;
    PT_EACH (pattern, patterns) {
        bool known = false;
        for (size_t i = 0; i < count; i++)
            known |= matches(&available[i], *pattern);
        if (!known && strcasecmp(*pattern, "none") != 0 && strcasecmp(*pattern, "trace.none") != 0)
            return PT_FAIL(err, "nothing is called %s; `passtime system --list` has the keys",
                           *pattern);
        any |= known;
    }
    return any || PT_FAIL(err, "nothing was chosen to record");
}
