/* Writes a trace in Perfetto's protobuf format, as TrackEvents. It knows nothing of profiles.
 * Times are nanoseconds from 0, and events may come in any order. */
#ifndef PT_REPORT_PFTRACE_H
#define PT_REPORT_PFTRACE_H
#include "base/error.h"
#include "base/vec.h"
#include "src/android/perfetto.pb-c.h"

#include <math.h>
#include <stdio.h>

/* Set only `out`. A failure is remembered until pt_pftrace_finish. */
struct pt_pftrace {
    FILE *out;
    uint64_t last_uuid;
    PT_VEC(Pb__Argument *) arguments; /* for the next slice */
    bool out_of_memory;
};

struct pt_pftrace_track {
    uint64_t uuid, end_ns;
};

/* A row of slices. Perfetto drops a slice that partly overlaps another on its track, so a row has
 * as many tracks as it needs, which the viewer stacks. Set only the first three. */
struct pt_pftrace_row {
    uint64_t parent;
    const char *name;
    uint32_t rank; /* its place under the parent, lowest first */
    PT_VEC(struct pt_pftrace_track) tracks;
};

/* The nearest time that a trace can hold. */
static inline uint64_t pt_pftrace_time(double time_ns)
{
    return (uint64_t)round(fmin(fmax(time_ns, 0), 0x1p62));
}

/* These return the new track. A parent of 0 is the top. */
uint64_t pt_pftrace_group(struct pt_pftrace *pftrace, uint64_t parent, const char *name,
                          uint32_t rank);
uint64_t pt_pftrace_counter(struct pt_pftrace *pftrace, uint64_t parent, const char *name,
                            uint32_t rank, const char *units);

/* These give the next slice an argument. A NaN and "" are left out. */
void pt_pftrace_number(struct pt_pftrace *pftrace, const char *name, double value);
void pt_pftrace_text(struct pt_pftrace *pftrace, const char *name, const char *value);
void pt_pftrace_flag(struct pt_pftrace *pftrace, const char *name, bool value);
void pt_pftrace_slice(struct pt_pftrace *pftrace, struct pt_pftrace_row *row, const char *name,
                      uint64_t start_ns, uint64_t end_ns);
/* The counter has that value from then on. */
void pt_pftrace_level(struct pt_pftrace *pftrace, uint64_t counter, uint64_t time_ns, double value);

void pt_pftrace_row_free(struct pt_pftrace_row *row);
/* Flushes the file, and frees the trace. */
bool pt_pftrace_finish(struct pt_pftrace *pftrace, struct pt_error *err);
#endif
