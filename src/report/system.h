/* A system profile in words, as reports, and as a trace. docs/system.md describes each. */
#ifndef PT_REPORT_SYSTEM_H
#define PT_REPORT_SYSTEM_H
#include "analysis/track_index.h"
#include "report/cells.h"
#include "report/report.h"

/* With its units, to three digits or in whole numbers; "n/a" for NaN. */
struct pt_line pt_say_level(const struct pt_indexed_track *track, double value, bool ascii);
/* A counter's sum or average, the events and their busy time, or why it is absent. */
struct pt_line pt_say_track(const struct pt_indexed_track *track, struct pt_span stretch,
                            bool ascii);
/* The same, and its highest sample unless that is NaN. */
struct pt_line pt_say_track_and_peak(const struct pt_indexed_track *track, struct pt_span stretch,
                                     double peak, bool ascii);
struct pt_line pt_say_event(const struct pt_track_index *tracks,
                            const struct pt_indexed_track *track, size_t event);

bool pt_report_system(const struct pt_profile *profile, const struct pt_report_options *options,
                      FILE *out, struct pt_error *err);
/* For a live profile too. */
bool pt_write_tracks_pftrace(const struct pt_profile *profile, FILE *out, struct pt_error *err);
#endif
