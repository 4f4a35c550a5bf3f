/* Limits on a frame, from a YAML file or a flag. docs/compare.md describes the file. */
#ifndef PT_CONFIG_BUDGET_H
#define PT_CONFIG_BUDGET_H
#include "analysis/frames.h"
#include "config/document.h"

enum pt_measure {
    PT_MEASURE_TOTAL,
    PT_MEASURE_ACTIVE,
    PT_MEASURE_DURATION, /* of a stage */
    PT_MEASURE_COUNTER,  /* of a stage, or of the frame */
    PT_MEASURE_PIXELS,   /* the share of the picture's pixels that changed, from 0 to 1 */
    PT_MEASURE_CHANNEL,  /* the largest change of one of their channels, from 0 to 255 */
};

struct pt_budget_limit {
    enum pt_measure measure;
    const struct pt_node *stage, *counter; /* their names, or NULL */
    bool relative;                         /* it needs a baseline */
    double most;      /* nanoseconds, a count, a ratio to the baseline, or as its measure says */
    const char *text; /* as it was typed */
};

static inline bool pt_limit_is_on_change_of_time(const struct pt_budget_limit *limit)
{
    return limit->relative && limit->measure <= PT_MEASURE_DURATION;
}

static inline bool pt_limit_is_on_picture(const struct pt_budget_limit *limit)
{
    return limit->measure == PT_MEASURE_PIXELS || limit->measure == PT_MEASURE_CHANNEL;
}

struct pt_frames_limit {
    double most;
    const char *text; /* as it was typed; NULL for no limit */
};

/* On the main window of a live or system profile. */
struct pt_frames_budget {
    struct pt_frames_limit percentiles[PT_PERCENTILES], longest, over;
    bool over_in_percent; /* else in frames */
    uint64_t line_ns;     /* what a frame is over; 0 if the file does not say */
};

/* All zeroes is an empty one. Free it after a failure too. */
struct pt_budget {
    struct pt_document document;
    PT_VEC(struct pt_budget_limit) limits;
    struct pt_frames_budget frames;
};

/* These borrow the path, name or text. A budget takes one file. `wanted` is --budget of a frame
 * profile: a file, or a time that limits Total. */
bool pt_budget_load_for_diff(struct pt_budget *budget, const char *wanted, struct pt_error *err);
/* The same for one profile, so it fails unless some limit needs no baseline. */
bool pt_budget_load(struct pt_budget *budget, const char *wanted, struct pt_error *err);
bool pt_budget_parse(struct pt_budget *budget, const uint8_t *yaml, size_t size, const char *file,
                     struct pt_error *err);
/* For a live or system profile, which needs the file's `frames` and ignores the rest. */
bool pt_budget_load_frames(struct pt_budget *budget, const char *path, struct pt_error *err);
/* Reads --budget of such a profile, which may be NULL. Sets *line_ns if it gives a time, and sets
 * *budget to NULL unless it names a file. */
bool pt_budget_choose_line(const char **budget, uint64_t *line_ns, struct pt_error *err);
/* "8.3", "8.3 ms" or "120 Hz", from 1 us to 100 s. */
bool pt_frame_time_parse(const char *text, uint64_t *out_ns);
/* Adds the limit of --fail-above. */
bool pt_budget_limit_total(struct pt_budget *budget, const char *percent, struct pt_error *err);
/* Adds a limit of --fail-picture: a share of the pixels, or a change of a channel. */
bool pt_budget_limit_picture(struct pt_budget *budget, const char *text, struct pt_error *err);
void pt_budget_free(struct pt_budget *budget);
#endif
