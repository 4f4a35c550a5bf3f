/* Which counters tell something that the others do not. No I/O. */
#ifndef PT_ANALYSIS_TELLING_H
#define PT_ANALYSIS_TELLING_H
#include "analysis/summary.h"

/* Appends the indexes of the counters that have a value above zero in some timed stage: fragments,
 * vertices and invocations first. Unless `all` is set, it leaves out each one that is spread over
 * the stages much as an earlier one is. False when out of memory. */
bool pt_telling_counters(const struct pt_summary *summary, bool all, pt_u32s *out);
#endif
