#include "agent/telemetry/system/available_tracks.h"

#include "wire/choice.h"

#define NO_APP "no app is being run"
#define NO_CLIENTS                                                                                 \
    "the driver does not report usage by process, or you have no permission to read it"

static const struct available_track {
    const char *key, *group, *name, *units, *description, *absent_because;
    bool on_request;
} available[PT_SYSTEM_TRACK_COUNT] = {
    [PT_TRACE_FRAMES] = {"trace.frames", "Frames", "Frames", "",
                         "Each frame of each window, from one present to the next.", NO_APP, false},
    [PT_TRACE_PASSES] = {"trace.passes", "GPU", "GPU passes", "",
                         "The passes that each queue ran, timed on the GPU.", NO_APP, false},
    [PT_TRACE_CALLS] = {"trace.calls", "Vulkan calls", "Vulkan calls", "",
                        "The app's submits, waits and presents, by thread.", NO_APP, false},
    [PT_CPU_LOAD] = {"cpu.load", "CPU", "Load", "%",
                     "The time that a core was not idle, counted in clock ticks.",
                     "/proc/stat is missing or does not change, as in some sandboxes", false},
    [PT_CPU_FREQUENCY] = {"cpu.frequency", "CPU", "Frequency", "MHz",
                          "A core's clock, as cpufreq last saw it.",
                          "the kernel has no cpufreq driver, as in most virtual machines", false},
    [PT_APP_CPU] = {"app.cpu", "App", "CPU use", "%",
                    "The CPU time of the app and its children; 100% is one core.", NO_APP, false},
    [PT_APP_MEMORY] = {"app.memory", "App", "Memory", "MiB",
                       "Resident memory of the app and its children; shared pages count in each.",
                       NO_APP, false},
    [PT_APP_THREADS] = {"app.threads", "App threads", "Threads", "%",
                        "The CPU time of a thread of the app, counted in clock ticks.", NO_APP,
                        false},
    [PT_GPU_BUSY] = {"gpu.busy", "GPU", "Busy", "%",
                     "The driver's own figure, or else the busiest engine, summed over all "
                     "processes. The track's name tells if some processes cannot be read.",
                     NO_CLIENTS, false},
    [PT_GPU_ENGINES] = {"gpu.engines", "GPU", "Engines", "%",
                        "The use of one engine, summed over all processes.", NO_CLIENTS, true},
    [PT_GPU_FREQUENCY] = {"gpu.frequency", "GPU", "Frequency", "MHz",
                          "The GPU's clock, while it is running.",
                          "the driver publishes no clock, or the GPU is idle", false},
    [PT_GPU_MEMORY] = {"gpu.memory", "GPU", "Memory", "MiB",
                       "Video memory in use, by all programs.",
                       "the driver publishes no total; see gpu.process_memory", false},
    [PT_GPU_POWER] = {"gpu.power", "GPU", "Power", "W",
                      "The GPU's power draw; on an AMD APU it includes the CPU.",
                      "the driver has no power or energy sensor", false},
    [PT_GPU_TEMPERATURE] = {"gpu.temperature", "GPU", "Temperature", "°C",
                            "The GPU's first temperature sensor.",
                            "the driver has no temperature sensor", false},
    [PT_GPU_PROCESS_BUSY] = {"gpu.process_busy", "GPU", "Busy by process", "%",
                             "A process's use of the engine that it uses most.", NO_CLIENTS, false},
    [PT_GPU_PROCESS_MEMORY] = {"gpu.process_memory", "GPU", "Memory by process", "MiB",
                               "A process's resident GPU memory; shared buffers count in each.",
                               NO_CLIENTS, false},
};

struct pt_track_info pt_system_track_info(enum pt_system_track which)
{
    const struct available_track *of = &available[which];
    return (struct pt_track_info){
        .id = pt_id_of(0, of->key),
        .kind = which < PT_CPU_LOAD ? PT_HOLDS_EVENTS : PT_HOLDS_COUNTER,
        .key = (char *)of->key,
        .group = (char *)of->group,
        .name = (char *)of->name,
        .units = (char *)of->units,
        .description = (char *)of->description,
        .absent_because = (char *)of->absent_because,
        .is_default = !of->on_request,
    };
}

bool pt_system_track_is_chosen(enum pt_system_track which, const pt_strings *patterns)
{
    const struct pt_track_info track = pt_system_track_info(which);
    return pt_choice_has(patterns, &track);
}

bool pt_system_tracks_check(const pt_strings *patterns, struct pt_error *err)
{
    struct pt_track_info tracks[PT_SYSTEM_TRACK_COUNT];
    for (enum pt_system_track which = 0; which < PT_SYSTEM_TRACK_COUNT; which++)
        tracks[which] = pt_system_track_info(which);
    return pt_choice_check(patterns, tracks, PT_SYSTEM_TRACK_COUNT, err);
}
