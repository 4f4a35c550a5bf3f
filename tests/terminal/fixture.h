/* Made-up profiles with fixed numbers, for tests of the reports and the view. */
#ifndef PT_TESTS_FIXTURE_H
#define PT_TESTS_FIXTURE_H
#include "base/error.h"

/* The names are:
 *   sound    two queues, overlaps, nested labels, dropped samples, absent counters, a picture
 *   drift    the same frame, isolated, in two segments, with a stage that drifts
 *   failed   its Timing task failed, and Counters never ran
 *   local    the same, made on this machine, so that its tasks can be rerun
 *   hostile  labels with escape sequences, formulas, bad bytes and wide characters
 *   markup   a label that would be HTML
 *   many     300 more stages, most narrower than a cell
 *   empty    nothing but the settings */
bool pt_fixture_write(const char *name, const char *path, struct pt_error *err);

/* One of several builds of such a frame. */
struct pt_fixture_build {
    char *tag, *host;
    double lighting_percent; /* of that pass's usual time */
};

bool pt_fixture_write_build(const char *name, struct pt_fixture_build build, const char *path,
                            struct pt_error *err);
#endif
