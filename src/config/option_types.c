#include "config/option_types.h"

#include "config/budget.h"
#include "config/config.h"
#include "config/counter_sets.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct reading {
    const struct pt_option *option;
    char *text;
    struct pt_error *err;
};

static bool refuse(struct reading in, const char *wanted)
{
    return PT_FAIL(in.err, "--%s takes %s, not '%s'", in.option->name, wanted, in.text);
}

static bool read_switch(struct reading in, bool *out)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < PT_COUNT(words); i++) {
        if (strcasecmp(in.text, words[i]) == 0) {
            *out = i % 2;
            return true;
        }
    }
    return refuse(in, "yes or no");
}

/* The unit may follow the number. */
static bool read_count(struct reading in, const char *unit, uint32_t *out)
{
    char *end;
    const unsigned long long value = strtoull(in.text, &end, 10);
    const uint32_t least = in.option->type == PT_VALUE_INDEX ? 0 : PT_MAX(in.option->least, 1);
    *out = (uint32_t)value;
    return (*in.text >= '0' && *in.text <= '9' && (!*end || strcasecmp(end, unit) == 0) &&
            value >= least && value <= in.option->most) ||
           refuse(in, pt_path_of("%s from %u to %u", *unit ? "milliseconds," : "a whole number",
                                 least, in.option->most)
                          .text);
}

static bool read_seconds(struct reading in, double *out_s)
{
    char *end;
    *out_s = strtod(in.text, &end);
    return ((!*end || strcasecmp(end, "s") == 0) && *out_s > 0 && *out_s <= 86400) ||
           refuse(in, "seconds, above 0 and up to 86400");
}

static bool read_percent(struct reading in, double *out)
{
    char *end;
    *out = strtod(in.text, &end) / 100;
    return (strcmp(end + strspn(end, " "), "%") == 0 && *out > 0 && *out <= 1) ||
           refuse(in, "a percentage such as 2%");
}

static bool check_choice(struct reading in)
{
    struct pt_error wanted = {""};
    for (const char *word = in.option->choices; *word; word += strspn(word, " ")) {
        const size_t length = strcspn(word, " ");
        if (strlen(in.text) == length && strncasecmp(in.text, word, length) == 0)
            return true;
        const char *gap = !*wanted.message ? "" : word[length] ? ", " : " or ";
        pt_error_append(&wanted, "%s%.*s", gap, (int)length, word);
        word += length;
    }
    return refuse(in, wanted.message);
}

static bool read_format(struct reading in, struct pt_request *request)
{
    static const char *const names[] = {[PT_FORMAT_TEXT] = "text",
                                        [PT_FORMAT_JSON] = "json",
                                        [PT_FORMAT_CSV] = "csv",
                                        [PT_FORMAT_MARKDOWN] = "markdown",
                                        [PT_FORMAT_HTML] = "html"};
    in.text = strcasecmp(in.text, "md") == 0 ? "markdown" : in.text;
    for (enum pt_format format = 0; format < PT_COUNT(names); format++)
        if (strcasecmp(in.text, names[format]) == 0)
            request->format = format;
    request->formatted = true;
    return check_choice(in);
}

static bool read_submits(struct reading in, struct pt_submits *out)
{
    char *end;
    unsigned long long first = strtoull(in.text, &end, 10), last = first;
    if (*end == '-')
        last = strtoull(end + 1, &end, 10);
    *out = (struct pt_submits){(uint32_t)first, (uint32_t)last};
    return (!*end && first >= 1 && last >= first && last <= in.option->most) ||
           refuse(in, "N or FIRST-LAST, counted from 1");
}

static bool read_gl(struct reading in, struct pt_target *target)
{
    if (strncasecmp(in.text, "angle:", 6) == 0)
        target->angle = in.text + 6;
    else if (!check_choice(in))
        return refuse(in, "zink, angle or angle:FOLDER");
    target->gl = strcasecmp(in.text, "zink") == 0 ? PT_GL_ZINK : PT_GL_ANGLE;
    return true;
}

static bool read_tracks(struct reading in, const char *prefix, pt_strings *patterns)
{
    const size_t before = patterns->count;
    for (const char *word = in.text; *(word += strspn(word, ", ")); word += strcspn(word, ", "))
        if (!pt_strings_add(patterns, "%s%.*s", prefix, (int)strcspn(word, ", "), word))
            return PT_FAIL_MEMORY(in.err);
    return patterns->count > before || refuse(in, "a list, or none");
}

static bool read_output(struct reading in, struct pt_path *out)
{
    struct stat status;
    const char *path;
    if (!pt_config_expand(in.text, true, &path, in.err))
        return false;
    const bool folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    *out = pt_path_of("%s%s", path, folder && *pt_path_base(path) ? "/" : "");
    return *out->text || PT_FAIL(in.err, "-o takes a file or a folder");
}

/* A file that this machine lacks may be on the device, whose agent knows the home folder there. */
static bool read_capture(struct reading in, char **out)
{
    const char *here;
    if (!pt_config_expand(in.text, true, &here, in.err))
        return false;
    *out = access(here, F_OK) == 0 ? (char *)here : in.text;
    return *in.text || PT_FAIL(in.err, "--capture takes a .gfxr file");
}

bool pt_option_read(const struct pt_option *option, const char *text, struct pt_request *request,
                    struct pt_error *err)
{
    const struct reading in = {option, (char *)(text ? text : "yes"), err};
    void *place = (char *)request + option->offset;
    switch (option->type) {
    case PT_VALUE_SWITCH:
        return read_switch(in, place);
    case PT_VALUE_COUNT:
    case PT_VALUE_INDEX:
        return read_count(in, "", place);
    case PT_VALUE_INTERVAL:
        return read_count(in, "ms", place);
    case PT_VALUE_SECONDS:
        return read_seconds(in, place);
    case PT_VALUE_PERCENT:
        return read_percent(in, place);
    case PT_VALUE_FRAME_TIME:
        return pt_frame_time_parse(in.text, place) || refuse(in, "milliseconds, such as 33");
    case PT_VALUE_TEXT:
    case PT_VALUE_APP_FOLDER:
        *(char **)place = in.text;
        return true;
    case PT_VALUE_CHOICE:
        *(char **)place = in.text;
        return check_choice(in);
    case PT_VALUE_DEVICE:
        *(char **)place = in.text;
        return pt_config_device(in.text, &(struct pt_device_config){0}, err);
    case PT_VALUE_SHADER:
    case PT_VALUE_TEXTS:
        return (option->type == PT_VALUE_TEXTS || strchr(in.text, '=') || refuse(in, "ID=FILE")) &&
               (pt_strings_add(place, "%s", in.text) || PT_FAIL_MEMORY(err));
    case PT_VALUE_CAPTURE:
        return read_capture(in, place);
    case PT_VALUE_SUBMITS:
        return read_submits(in, place);
    case PT_VALUE_GL:
        return read_gl(in, place);
    case PT_VALUE_VARIABLE:
        return pt_env_add(place, in.text, err);
    case PT_VALUE_COUNTERS:
        return pt_counters_parse(in.text, place, err);
    case PT_VALUE_TRACKS:
        return read_tracks(in, "", place);
    case PT_VALUE_TRACES:
        return read_tracks(in, "trace.", place);
    case PT_VALUE_OUTPUT:
    case PT_VALUE_FOLDER:
        return read_output(in, place);
    case PT_VALUE_BUDGET:
        return (!request->budget || PT_FAIL(err, "give one --budget")) &&
               pt_config_expand(in.text, true, place, err);
    case PT_VALUE_FORMAT:
        return read_format(in, request);
    default:
        return true;
    }
}
