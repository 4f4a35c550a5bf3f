/* The one table of options. The command line, --help, the man page, completion, presets and the
 * form all read it. */
#ifndef PT_CONFIG_OPTIONS_H
#define PT_CONFIG_OPTIONS_H
#include "config/option_types.h"

/* Who takes an option. */
enum pt_option_user {
    PT_FOR_FRAME = 1 << 0,
    PT_FOR_LIVE = 1 << 1,
    PT_FOR_SYSTEM = 1 << 2,
    PT_FOR_VIEW = 1 << 3,
    PT_FOR_REPORT = 1 << 4,
    PT_FOR_DIFF = 1 << 5,
    PT_FOR_EXPORT = 1 << 6,
    PT_FOR_EXPLAIN = 1 << 7,
    PT_FOR_SHADERS = 1 << 8,
    PT_FOR_RERUN = 1 << 9,
    PT_FOR_DEVICES = 1 << 10,
    PT_FOR_VALIDATE = 1 << 11,
    PT_FOR_CAPTURES = 1 << 12,
    PT_FOR_HOME = 1 << 13,
    PT_FOR_DRAWS = 1 << 14,
    PT_FOR_TREND = 1 << 15,
    PT_FOR_COUNTERS = 1 << 16,
    PT_FOR_PRESET = 1 << 17,
};

/* In the order of the help. A preset is read in this order too, so its device is known before its
 * paths. */
enum pt_option_id {
    PT_OPTION_DEVICE,
    PT_OPTION_GPU,
    PT_OPTION_NO_VALIDATE,

    PT_OPTION_SAMPLE,
    PT_OPTION_RUN,
    PT_OPTION_CAPTURE,
    PT_OPTION_PRESET,
    PT_OPTION_GL,
    PT_OPTION_ENV,
    PT_OPTION_CWD,
    PT_OPTION_PROCESS,
    PT_OPTION_WINDOW,
    PT_OPTION_FOR_RENDERDOC,
    PT_OPTION_WATCHDOG,
    PT_OPTION_RELAUNCH,

    PT_OPTION_FRAME,
    PT_OPTION_AFTER,
    PT_OPTION_MANUAL,
    PT_OPTION_SUBMITS,
    PT_OPTION_DURATION,
    PT_OPTION_BEGIN_AT_KEY,
    PT_OPTION_ARMED,
    PT_OPTION_CAPTURE_OVER,

    PT_OPTION_STAGE,
    PT_OPTION_IMAGE,
    PT_OPTION_LAYER,
    PT_OPTION_DRAW,
    PT_OPTION_SHADER,
    PT_OPTION_SOURCE,
    PT_OPTION_STATISTICS,
    PT_OPTION_ASSEMBLY,
    PT_OPTION_REMEASURE,
    PT_OPTION_REPLACE_SHADER,
    PT_OPTION_LOOPS,
    PT_OPTION_LAUNCHES,
    PT_OPTION_PRECISION,
    PT_OPTION_PAIRS,
    PT_OPTION_TIME_LIMIT,
    PT_OPTION_TIMES,
    PT_OPTION_ROUNDS,
    PT_OPTION_AGAIN,
    PT_OPTION_ISOLATE,
    PT_OPTION_COUNTERS,
    PT_OPTION_NO_STACKS,
    PT_OPTION_NO_THUMBNAILS,
    PT_OPTION_LIST,
    PT_OPTION_CHOOSE,
    PT_OPTION_TRACE,
    PT_OPTION_TRACKS,
    PT_OPTION_INTERVAL,
    PT_OPTION_FULL,

    PT_OPTION_TO,
    PT_OPTION_OUTPUT,
    PT_OPTION_FOLDER,
    PT_OPTION_FORCE,
    PT_OPTION_TAG,
    PT_OPTION_NO_CAPTURE,
    PT_OPTION_BUDGET,
    PT_OPTION_FAIL_ABOVE,
    PT_OPTION_FAIL_PICTURE,
    PT_OPTION_BATCH,
    PT_OPTION_FORMAT,
    PT_OPTION_ANY_FORMAT,
    PT_OPTION_DIFF_FORMAT,
    PT_OPTION_PLAIN_FORMAT,
    PT_OPTION_BY,
    PT_OPTION_SORT,
    PT_OPTION_FILTER,
    PT_OPTION_ALL,
    PT_OPTION_CLASSIC,
    PT_OPTION_ASCII,

    PT_OPTION_CONFIG,
    PT_OPTION_HELP,
    PT_OPTION_COUNT,
};

extern const struct pt_option pt_options[PT_OPTION_COUNT];

/* What the option does for that user; NULL if it does not take it. */
const char *pt_option_help(enum pt_option_id id, enum pt_option_user user);
/* The heading that it stands under in the help. */
const char *pt_option_section(enum pt_option_id id);

/* Checks a value and takes it. A switch may have NULL for yes. */
bool pt_request_set(struct pt_request *request, enum pt_option_id id, const char *text,
                    struct pt_error *err);

static inline bool pt_request_has(const struct pt_request *request, enum pt_option_id id)
{
    return request->given[id];
}
#endif
