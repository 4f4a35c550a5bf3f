/* Shell patterns for counters' ids, which the host and the layer must read alike. */
#ifndef PT_BASE_PATTERNS_H
#define PT_BASE_PATTERNS_H
#include "base/vec.h"

#include <fnmatch.h>
#include <string.h>

static inline bool pt_pattern_matches(const char *pattern, const char *id)
{
    return fnmatch(pattern, id, FNM_CASEFOLD) == 0;
}

/* Only the driver knows its counters. Their ids all start with hw_. */
static inline bool pt_pattern_may_be_hardware(const char *pattern)
{
    return strncasecmp(pattern, "hw_", PT_MIN(strcspn(pattern, "*?["), 3)) == 0;
}

static inline bool pt_patterns_want_hardware(const pt_strings *patterns)
{
    PT_EACH (pattern, patterns)
        if (pt_pattern_may_be_hardware(*pattern))
            return true;
    return patterns->count == 0;
}

/* An empty list chooses everything. */
static inline bool pt_patterns_choose(const pt_strings *patterns, const char *id)
{
    PT_EACH (pattern, patterns)
        if (pt_pattern_matches(*pattern, id))
            return true;
    return patterns->count == 0;
}
#endif
