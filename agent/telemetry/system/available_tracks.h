/* What a system profile can record. */
#ifndef PT_TELEMETRY_SYSTEM_AVAILABLE_TRACKS_H
#define PT_TELEMETRY_SYSTEM_AVAILABLE_TRACKS_H
#include "base/error.h"
#include "wire/records.h"

enum pt_system_track {
    /* From the layer: */
    PT_TRACE_FRAMES,
    PT_TRACE_PASSES,
    PT_TRACE_CALLS,
    /* From the sources: */
    PT_CPU_LOAD,
    PT_CPU_FREQUENCY,
    PT_APP_CPU,
    PT_APP_MEMORY,
    PT_APP_THREADS,
    PT_GPU_BUSY,
    PT_GPU_ENGINES,
    PT_GPU_FREQUENCY,
    PT_GPU_MEMORY,
    PT_GPU_POWER,
    PT_GPU_TEMPERATURE,
    PT_GPU_PROCESS_BUSY,
    PT_GPU_PROCESS_MEMORY,
    PT_SYSTEM_TRACK_COUNT,
};

/* As a track, with its reason for being absent if no source gives a better one. */
struct pt_track_info pt_system_track_info(enum pt_system_track which);
/* No patterns choose the default set. docs/system.md has their forms. */
bool pt_system_tracks_check(const pt_strings *patterns, struct pt_error *err);
bool pt_system_track_is_chosen(enum pt_system_track which, const pt_strings *patterns);
#endif
