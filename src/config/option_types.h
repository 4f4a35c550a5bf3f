/* What an option is, and how each type of value is read. */
#ifndef PT_CONFIG_OPTION_TYPES_H
#define PT_CONFIG_OPTION_TYPES_H
#include "config/request.h"

enum pt_option_type {
    PT_VALUE_SWITCH,     /* bool; yes or no, and yes without a value */
    PT_VALUE_COUNT,      /* uint32_t, within the option's bounds */
    PT_VALUE_INDEX,      /* the same, from 0 */
    PT_VALUE_SECONDS,    /* double */
    PT_VALUE_PERCENT,    /* double, as a fraction */
    PT_VALUE_FRAME_TIME, /* uint64_t nanoseconds, from a time or a rate */
    PT_VALUE_TEXT,       /* char * */
    PT_VALUE_CHOICE,     /* char *, one of the option's choices */
    PT_VALUE_TEXTS,      /* pt_strings, one more each time */
    /* Each of these has a meaning of its own. */
    PT_VALUE_DEVICE,
    PT_VALUE_CAPTURE,
    PT_VALUE_SUBMITS,
    PT_VALUE_GL,
    PT_VALUE_VARIABLE,
    PT_VALUE_APP_FOLDER,
    PT_VALUE_COUNTERS,
    PT_VALUE_TRACKS,
    PT_VALUE_TRACES,
    PT_VALUE_INTERVAL,
    PT_VALUE_SHADER,
    PT_VALUE_OUTPUT,
    PT_VALUE_FOLDER,
    PT_VALUE_BUDGET,
    PT_VALUE_FORMAT,
    PT_VALUE_CONFIG, /* the command line reads these two itself */
    PT_VALUE_HELP,
};

struct pt_option {
    const char *name;  /* without "--" */
    const char *value; /* its name in the help; NULL for a switch */
    enum pt_option_type type;
    size_t offset; /* of its place in struct pt_request */
    /* What it does for each set of commands that take it. */
    struct {
        uint32_t commands;
        const char *help;
    } uses[4];
    char letter;
    uint32_t least, most;
    const char *choices;    /* with a space between them */
    const char *preset_key; /* where that is not its name */
};

/* Checks the text, and puts its value into the request. */
bool pt_option_read(const struct pt_option *option, const char *text, struct pt_request *request,
                    struct pt_error *err);
#endif
