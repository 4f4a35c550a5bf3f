/* What the user has asked for, by flags, a preset or the form. config/options.h fills it in. */
#ifndef PT_CONFIG_REQUEST_H
#define PT_CONFIG_REQUEST_H
#include "base/file.h"
#include "wire/records.h"

#define PT_MOST_OPTIONS 96

enum pt_format {
    PT_FORMAT_TEXT,
    PT_FORMAT_JSON,
    PT_FORMAT_CSV,
    PT_FORMAT_MARKDOWN,
    PT_FORMAT_HTML,
};

/* All zeroes is an empty one. It owns its lists, and borrows its strings from the values that it
 * was given. A string that was not given is NULL. */
struct pt_request {
    struct pt_settings settings;
    char *const *operands; /* of a command that runs no app */
    size_t operand_count;
    bool given[PT_MOST_OPTIONS];
    const char *preset;
    bool relaunch;

    /* The result: */
    struct pt_path path; /* empty if none was given; a folder ends in '/' */
    bool replace;
    const char *budget;
    enum pt_format format;
    bool formatted; /* a format was named, which asks for a report */
    bool all, ascii, batch, classic;

    /* Of live and system: */
    double duration_s;
    bool armed, begins_at_key, list, choose, no_thumbnails;
    uint64_t capture_over_ns;
    /* Of diff: */
    bool remeasure;
    uint32_t pairs;
    double time_limit_s;
    pt_strings commands, new_shaders, growth_limits, picture_limits;
    /* Of explain, shaders, export and validate: */
    const char *stage, *export_to;
    const char *image;
    uint32_t rounds, layer, draw;
    const char *shader;
    bool source, statistics, assembly;
    bool again, full;
    /* Of draws: */
    const char *roll_up, *sort, *filter;
    bool times;
};

/* The one that was named, or else the configured default. */
const char *pt_request_device(const struct pt_request *request);
/* Whether that is reached over ADB, and so may be an Android device. */
bool pt_request_may_be_android(const struct pt_request *request);

/* Fails for options that cannot go together. */
bool pt_request_check(const struct pt_request *request, struct pt_error *err);
/* Completes the settings for a profile of that kind. A live or a system profile drops what a
 * preset says of a frame, and needs no app. */
bool pt_request_finish(struct pt_request *request, enum pt_profile_kind kind, struct pt_error *err);
void pt_request_free(struct pt_request *request);
#endif
