/* The options of a frame profile, which come from flags and from presets. */
#ifndef PT_CONFIG_REQUEST_H
#define PT_CONFIG_REQUEST_H
#include "base/file.h"
#include "config/document.h"
#include "config/format.h"
#include "wire/records.h"

/* X(constant, name, whether it is a switch). A switch takes yes or no. */
#define PT_FRAME_OPTIONS(X)                                                                        \
    X(DEVICE, "device", false)                                                                     \
    X(SAMPLE, "sample", true)                                                                      \
    X(CAPTURE, "capture", false)                                                                   \
    X(FRAME, "frame", false)                                                                       \
    X(MANUAL, "manual", true)                                                                      \
    X(AFTER, "after", false)                                                                       \
    X(SUBMITS, "submits", false)                                                                   \
    X(GL, "gl", false)                                                                             \
    X(FOR_RENDERDOC, "for-renderdoc", true)                                                        \
    X(ENV, "env", false)                                                                           \
    X(CWD, "cwd", false)                                                                           \
    X(PROCESS, "process", false)                                                                   \
    X(WINDOW, "window", false)                                                                     \
    X(GPU, "gpu", false)                                                                           \
    X(LOOPS, "loops", false)                                                                       \
    X(LAUNCHES, "launches", false)                                                                 \
    X(NO_CAPTURE, "no-capture", true)                                                              \
    X(PRECISION, "precision", false)                                                               \
    X(ISOLATE, "isolate", true)                                                                    \
    X(COUNTERS, "counters", false)                                                                 \
    X(WATCHDOG, "watchdog", false)                                                                 \
    X(NO_VALIDATE, "no-validate", true)                                                            \
    X(OUTPUT, "output", false)                                                                     \
    X(FORCE, "force", true)                                                                        \
    X(BUDGET, "budget", false)                                                                     \
    X(FORMAT, "format", false)                                                                     \
    X(ALL, "all", true)                                                                            \
    X(ASCII, "ascii", true)                                                                        \
    X(BATCH, "batch", true)

/* Those that only a live or a system profile has. `live` calls the second --capture. */
#define PT_RECORDING_OPTIONS(X)                                                                    \
    X(DURATION, "duration", false)                                                                 \
    X(ARMED, "armed", true)                                                                        \
    X(CLASSIC, "classic", true)                                                                    \
    X(CAPTURE_OVER, "capture-over", false)

#define PT_ALL_OPTIONS(X) PT_FRAME_OPTIONS(X) PT_RECORDING_OPTIONS(X)

#define PT_FRAME_OPTION_CONSTANT(constant, name, is_switch) PT_ASK_##constant,
enum pt_frame_option {
    PT_ALL_OPTIONS(PT_FRAME_OPTION_CONSTANT) PT_ASK_COMMAND, /* a word of the app's command */
    PT_ASK_RELAUNCH,                                         /* consent, which no preset can give */
    PT_ASK_FULL,                                             /* of `validate` */
    PT_ASK_COUNT
};

/* All zeroes is an empty one. Its strings borrow from the values that it was given. */
struct pt_frame_request {
    struct pt_settings settings; /* owns only its lists; a string that was not given is NULL */
    struct pt_path path;         /* empty if none was given; a folder ends in '/' */
    bool replace;
    const char *budget;
    enum pt_format format;
    bool all, ascii, batch;
    double duration_s;
    bool armed, classic, relaunch, full;
    uint64_t capture_over_ns;
    bool given[PT_ASK_COUNT];
};

/* Checks a flag's value and takes it. A switch may have NULL for yes. */
bool pt_frame_request_set(struct pt_frame_request *request, enum pt_frame_option option,
                          const char *value, struct pt_error *err);
/* Adds what a preset says of everything that has not been given. */
bool pt_frame_request_add_preset(struct pt_frame_request *request, const char *name,
                                 struct pt_error *err);
/* Checks the options against each other, and fills in the default device. */
bool pt_frame_request_finish(struct pt_frame_request *request, struct pt_error *err);
/* The same for a live or a system profile: sets the kind and the duration, makes the
 * target live, and drops what a preset says of a frame. It does not ask for an app. */
bool pt_recording_request_finish(struct pt_frame_request *request, enum pt_profile_kind kind,
                                 struct pt_error *err);
void pt_frame_request_free(struct pt_frame_request *request);

/* The names of the configuration's presets; NULL after the last. */
const char *pt_preset_name(size_t index);
/* For the configuration: whether a preset could be used. */
bool pt_preset_check(const struct pt_node *preset, struct pt_error *err);

bool pt_format_parse(const char *name, enum pt_format *out, struct pt_error *err);
/* For presets: the options that cannot go together. */
bool pt_frame_request_check(const struct pt_frame_request *request, struct pt_error *err);
#endif
