/* Writes a trace in Perfetto's protobuf format, as TrackEvents. It knows nothing of profiles.
 * Times are nanoseconds from 0, and events may come in any order. */
#ifndef PT_REPORT_TRACE_H
#define PT_REPORT_TRACE_H
#include "base/error.h"
#include "base/vec.h"

#include <math.h>
#include <stdio.h>

/* Set only `out`. A failure is remembered until pt_trace_finish. */
struct pt_trace {
    FILE *out;
    uint64_t last_uuid;
    pt_bytes arguments; /* for the next slice */
    bool out_of_memory;
};

struct pt_trace_lane {
    uint64_t uuid, end_ns;
};

/* A row of slices. Perfetto drops a slice that partly overlaps another on its track, so a row has
 * as many tracks as it needs, which the viewer stacks. Set only the first three. */
struct pt_trace_row {
    uint64_t parent;
    const char *name;
    uint32_t rank; /* its place under the parent, lowest first */
    PT_VEC(struct pt_trace_lane) lanes;
};

/* The nearest time that a trace can hold. */
static inline uint64_t pt_trace_time(double time_ns)
{
    return (uint64_t)round(fmin(fmax(time_ns, 0), 0x1p62));
}

/* These return the new track. A parent of 0 is the top. */
uint64_t pt_trace_group(struct pt_trace *trace, uint64_t parent, const char *name, uint32_t rank);
uint64_t pt_trace_counter(struct pt_trace *trace, uint64_t parent, const char *name, uint32_t rank,
                          const char *units);

/* These give the next slice an argument. A NaN and "" are left out. */
void pt_trace_number(struct pt_trace *trace, const char *name, double value);
void pt_trace_text(struct pt_trace *trace, const char *name, const char *value);
void pt_trace_flag(struct pt_trace *trace, const char *name, bool value);
void pt_trace_slice(struct pt_trace *trace, struct pt_trace_row *row, const char *name,
                    uint64_t start_ns, uint64_t end_ns);
/* The counter has that value from then on. */
void pt_trace_level(struct pt_trace *trace, uint64_t counter, uint64_t time_ns, double value);

void pt_trace_row_free(struct pt_trace_row *row);
/* Flushes the file, and frees the trace. */
bool pt_trace_finish(struct pt_trace *trace, struct pt_error *err);
#endif
