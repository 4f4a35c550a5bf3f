/* The test app's cases that have a known answer on every driver. tests/app/cases/ describes them.
 */
#ifndef PT_ANALYSIS_KNOWN_CASES_H
#define PT_ANALYSIS_KNOWN_CASES_H
#include "analysis/summary.h"

#define PT_KNOWN_CASE_FRAME 3

/* A list has the stages' counts in order, without zeroes, and with "?" for one that must be absent.
 * NULL is for counts in which drivers may differ. */
struct pt_known_case {
    char *name;
    const char *vertices, *invocations, *samples;
    bool drifts; /* and no restoring cures that */
};

/* It ends with one that has no name. */
extern const struct pt_known_case pt_known_cases[];

/* False, with the first thing that is wrong in *found. */
bool pt_known_case_holds(const struct pt_known_case *known, const struct pt_summary *summary,
                         struct pt_error *found);
#endif
