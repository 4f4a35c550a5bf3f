/* What a phone's Perfetto can record, and the configuration that asks for some of it. No I/O. */
#ifndef PT_ANDROID_SOURCES_H
#define PT_ANDROID_SOURCES_H
#include "android/counters.h"
#include "base/error.h"
#include "wire/records.h"

#define PT_SOURCES_MAX_COUNTERS 2000
#define PT_SOURCES_MAX_TRACE_BYTES ((uint64_t)256 << 20)
#define PT_SOURCES_MAX_SECONDS 3600

/* The first available tracks. The driver's counters follow, or one track that says why there are
 * none. */
enum pt_source_track {
    PT_SOURCE_FRAMES,
    PT_SOURCE_PASSES, /* this and the next come from our layer */
    PT_SOURCE_CALLS,
    PT_SOURCE_SCHED,
    PT_SOURCE_STAGES,
    PT_SOURCE_CPU_FREQUENCY,
    PT_SOURCE_GPU_FREQUENCY,
    PT_SOURCE_COUNTERS,
};

/* All zeroes is a phone that has not been asked. */
struct pt_sources {
    Pb__ServiceState *state;
    const char *counters_name, *stages_name; /* of the driver's data sources; or NULL */
    const Pb__CounterList *counters;         /* or NULL */
    bool has_timeline;
    PT_VEC(struct pt_track_info) available;
    pt_strings texts;
};

/* Takes what `perfetto --query-raw` printed, in place of an earlier answer. */
bool pt_sources_parse(struct pt_sources *sources, const uint8_t *data, size_t size,
                      struct pt_error *err);
/* Fills `available`, once. `why_not` is the reason for a GPU source that is missing. */
bool pt_sources_list_tracks(struct pt_sources *sources, bool has_app, const char *why_not,
                            struct pt_error *err);
/* The track that stands for the driver's counters, when none is recorded. */
struct pt_track_info pt_sources_no_counters(const char *why_not);
/* For the time before the available tracks are known. */
bool pt_sources_want_stages(const struct pt_target *target);
/* Whether the target chooses that track, and the phone has it. */
bool pt_sources_wanted(const struct pt_sources *sources, const struct pt_target *target,
                       size_t track);
/* Appends a binary TraceConfig; nothing, if none of what is wanted comes from Perfetto. */
bool pt_sources_configure(const struct pt_sources *sources, const struct pt_target *target,
                          pt_bytes *out, struct pt_error *err);

/* What to record while a held frame loops. */
struct pt_loop_sources {
    pt_u32s counters; /* the driver's ids */
    uint64_t period_ns;
    bool with_stages;
};

/* As pt_sources_configure. False when out of memory. */
bool pt_sources_configure_loops(const struct pt_sources *sources,
                                const struct pt_loop_sources *wanted, pt_bytes *out);
/* The nearest to that period, or for 0 to the default, at which the driver samples. */
uint64_t pt_sources_period_ns(const Pb__CounterList *list, uint64_t asked_ns);
/* Why render stages cannot tell of other processes than that one; or NULL. */
const char *pt_sources_why_blind(const struct pt_sources *sources, uint32_t pid);
void pt_sources_free(struct pt_sources *sources);
#endif
