#include "config/budget.h"

#include "base/file.h"
#include "config/names.h"
#include "store/inputs.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* Returns what follows the number and its spaces, or NULL if there is no plain number. */
static const char *read_number(const char *text, double *out)
{
    char *end;
    *out = strtod(text, &end);
    if (end == text || !isfinite(*out) || text + strspn(text, " +-.0123456789eE") < end)
        return NULL;
    while (*end == ' ' || strncmp(end, "\u00a0", 2) == 0)
        end += *end == ' ' ? 1 : 2;
    return end;
}

static double unit_ns(const char *unit)
{
    static const struct {
        const char *name;
        double ns;
    } units[] = {{"ns", 1},        {"us", 1e3}, {"\u00b5s", 1e3},
                 {"\u03bcs", 1e3}, {"ms", 1e6}, {"s", 1e9}};
    for (size_t i = 0; i < PT_COUNT(units); i++)
        if (strcasecmp(unit, units[i].name) == 0)
            return units[i].ns;
    return NAN;
}

static bool parse_limit(const char *text, struct pt_budget_limit *limit)
{
    double number;
    const char *unit = read_number(text, &number);
    if (!unit)
        return false;
    limit->text = text;
    limit->relative = strcmp(unit, "%") == 0;
    if (limit->relative) {
        limit->most = 1 + number / 100;
        return limit->most > 0;
    }
    /* "+2 ms" would be read as 2 ms in all, and is meant as 2 ms more. */
    limit->most = number * (limit->measure != PT_MEASURE_COUNTER ? unit_ns(unit) : *unit ? NAN : 1);
    return limit->most >= 0 && *text != '+';
}

static bool add_limit(struct pt_budget *budget, struct pt_budget_limit limit,
                      const struct pt_node *node, struct pt_error *err)
{
    if (!parse_limit(node->text, &limit))
        return PT_FAIL_AT(
            node, err, "\"%.100s\" is not a limit; give %s, or a change such as +5%%", node->text,
            limit.measure == PT_MEASURE_COUNTER ? "a number without separators, such as 1500000"
                                                : "a time with its unit, such as 2.5 ms");
    return PT_APPEND(&budget->limits, limit) || PT_FAIL_MEMORY(err);
}

/* One limit, or a list of an absolute and a relative one. */
static bool add_limits(struct pt_budget *budget, struct pt_budget_limit limit,
                       const struct pt_node *node, struct pt_error *err)
{
    if (node->kind != PT_NODE_LIST || !node->members.count)
        return add_limit(budget, limit, node, err);
    PT_EACH (member, &node->members) {
        if (!add_limit(budget, limit, member->value, err))
            return false;
        /* This also catches [1,500,000]. */
        for (ptrdiff_t back = member - node->members.items; back > 0; back--)
            if (PT_LAST(&budget->limits)[-back].relative == PT_LAST(&budget->limits)->relative)
                return PT_FAIL_AT(node, err, "a list takes one absolute and one relative limit");
    }
    return true;
}

static bool read_frame(struct pt_budget *budget, const struct pt_node *map, struct pt_error *err)
{
    static const char *const keys[] = {[PT_MEASURE_TOTAL] = "total", "active", NULL};
    const struct pt_node *values[PT_COUNT(keys)];
    if (!pt_node_fields(map, "total: 16.6 ms", keys, values, err))
        return false;
    for (enum pt_measure measure = 0; keys[measure]; measure++)
        if (values[measure]->line &&
            !add_limits(budget, (struct pt_budget_limit){.measure = measure}, values[measure], err))
            return false;
    return true;
}

/* Those of the frame, for no stage. A stage's may include its duration. */
static bool read_counters(struct pt_budget *budget, const struct pt_node *stage,
                          const struct pt_node *map, struct pt_error *err)
{
    if (!pt_node_check_map(map, "input_vertices: 1500000", err))
        return false;
    PT_EACH (member, &map->members) {
        struct pt_budget_limit limit = {PT_MEASURE_COUNTER, stage, .counter = member->key};
        if (stage && pt_same_name(member->key->text, "duration"))
            limit = (struct pt_budget_limit){PT_MEASURE_DURATION, .stage = stage};
        if (!add_limits(budget, limit, member->value, err))
            return false;
    }
    return true;
}

static bool read_stages(struct pt_budget *budget, const struct pt_node *map, struct pt_error *err)
{
    if (!pt_node_check_map(map, "Bloom: 2 ms", err))
        return false;
    PT_EACH (member, &map->members)
        if (!(member->value->kind == PT_NODE_MAP && member->value->members.count
                  ? read_counters(budget, member->key, member->value, err)
                  : add_limits(budget,
                               (struct pt_budget_limit){PT_MEASURE_DURATION, .stage = member->key},
                               member->value, err)))
            return false;
    return true;
}

/* Its form tells the measure. */
static bool parse_picture_limit(const char *text, struct pt_budget_limit *out)
{
    double number;
    const char *unit = read_number(text, &number);
    const bool is_share = unit && strcmp(unit, "%") == 0;
    *out = (struct pt_budget_limit){is_share ? PT_MEASURE_PIXELS : PT_MEASURE_CHANNEL,
                                    .relative = true, .most = is_share ? number / 100 : number,
                                    .text = text};
    /* 0.5 may be meant as a share, or as half of the range. */
    return unit && number >= 0 &&
           (is_share ? number <= 100 : !*unit && number <= 255 && number == floor(number));
}

static bool read_picture(struct pt_budget *budget, const struct pt_node *map, struct pt_error *err)
{
    static const char *const keys[] = {"changed_pixels", "channel_change", NULL};
    static const char *const wanted[] = {"a share from 0% to 100%", "a whole number from 0 to 255"};
    const struct pt_node *values[PT_COUNT(keys)];
    if (!pt_node_fields(map, "changed_pixels: 1%", keys, values, err))
        return false;
    for (unsigned i = 0; keys[i]; i++) {
        struct pt_budget_limit limit;
        if (!values[i]->line)
            continue;
        if (!parse_picture_limit(values[i]->text, &limit) || limit.measure != PT_MEASURE_PIXELS + i)
            return PT_FAIL_AT(values[i], err, "\"%.100s\" is not a limit; give %s", values[i]->text,
                              wanted[i]);
        if (!PT_APPEND(&budget->limits, limit))
            return PT_FAIL_MEMORY(err);
    }
    return true;
}

bool pt_frame_time_parse(const char *text, uint64_t *out_ns)
{
    double number;
    const char *unit = read_number(text, &number);
    if (!unit)
        return false;
    bool is_rate = strcasecmp(unit, "hz") == 0 || strcasecmp(unit, "fps") == 0;
    double time_ns = is_rate ? 1e9 / number : number * unit_ns(*unit ? unit : "ms");
    if (!(time_ns >= 1e3 && time_ns <= 100e9))
        return false;
    *out_ns = (uint64_t)llround(time_ns);
    return true;
}

static bool read_over(struct pt_frames_budget *frames, const struct pt_node *node,
                      struct pt_error *err)
{
    const char *unit = read_number(node->text, &frames->over.most);
    frames->over.text = node->text;
    frames->over_in_percent = unit && strcmp(unit, "%") == 0;
    return (unit && (!*unit || frames->over_in_percent) && frames->over.most >= 0 &&
            *node->text != '+') ||
           PT_FAIL_AT(node, err,
                      "\"%.100s\" is not a limit; give a number of frames, or a share such as 1%%",
                      node->text);
}

static bool read_frames(struct pt_frames_budget *frames, const struct pt_node *map,
                        struct pt_error *err)
{
    enum {
        LONGEST = PT_PERCENTILES,
        OVER,
        LINE
    };
    static const char *const keys[] = {"p50",         "p95",    "p99", [LONGEST] = "longest",
                                       "over_budget", "budget", NULL};
    const struct pt_node *values[PT_COUNT(keys)];
    if (!pt_node_fields(map, "p95: 16.7 ms", keys, values, err))
        return false;
    for (size_t which = 0; which <= LONGEST; which++) {
        const struct pt_node *node = values[which];
        struct pt_budget_limit limit = {.measure = PT_MEASURE_TOTAL};
        if (node->line && (!parse_limit(node->text, &limit) || limit.relative))
            return PT_FAIL_AT(node, err,
                              "\"%.100s\" is not a limit; give a time with its unit, such as 20 ms",
                              node->text);
        *(which == LONGEST ? &frames->longest : &frames->percentiles[which]) =
            (struct pt_frames_limit){limit.most, limit.text};
    }
    return (!values[OVER]->line || read_over(frames, values[OVER], err)) &&
           (!values[LINE]->line || pt_frame_time_parse(values[LINE]->text, &frames->line_ns) ||
            PT_FAIL_AT(values[LINE], err, "give a frame's time, such as 8.3 ms or 120 Hz"));
}

static bool read_all(struct pt_budget *budget, const uint8_t *yaml, size_t size, const char *file,
                     struct pt_error *err)
{
    enum {
        FRAME,
        STAGES,
        COUNTERS,
        FRAMES,
        PICTURE
    };
    static const char *const keys[] = {[FRAME] = "frame", "stages",  "counters",
                                       "frames",          "picture", NULL};
    const struct pt_node *parts[PT_COUNT(keys)];
    return pt_document_parse(&budget->document, yaml, size, file, err) &&
           pt_node_fields(budget->document.root, "frame: {total: 16.6 ms}", keys, parts, err) &&
           read_frame(budget, parts[FRAME], err) && read_stages(budget, parts[STAGES], err) &&
           read_counters(budget, NULL, parts[COUNTERS], err) &&
           read_picture(budget, parts[PICTURE], err) &&
           read_frames(&budget->frames, parts[FRAMES], err);
}

bool pt_budget_parse(struct pt_budget *budget, const uint8_t *yaml, size_t size, const char *file,
                     struct pt_error *err)
{
    size_t before = budget->limits.count;
    return read_all(budget, yaml, size, file, err) &&
           (budget->limits.count > before ||
            PT_FAIL(
                err,
                "%s sets no limit on a frame profile; add one such as \"frame: {total: 16.6 ms}\"",
                file));
}

static bool parse_frames(struct pt_budget *budget, const uint8_t *yaml, size_t size,
                         const char *file, struct pt_error *err)
{
    const struct pt_frames_budget *frames = &budget->frames;
    if (!read_all(budget, yaml, size, file, err))
        return false;
    bool limits = frames->over.text || frames->longest.text;
    for (enum pt_percentile which = 0; which < PT_PERCENTILES; which++)
        limits = limits || frames->percentiles[which].text;
    return limits ||
           PT_FAIL(err,
                   "%s sets no limit on a run of frames; add one such as \"frames: {p95: 20 ms}\"",
                   file);
}

static bool load(struct pt_budget *budget, const char *path, __typeof__(pt_budget_parse) *parse,
                 struct pt_error *err)
{
    pt_bytes yaml = {0};
    if (access(path, F_OK) != 0)
        return PT_FAIL(err,
                       "--budget takes a frame's time, such as 8.3, 8.3ms or 120hz, or a file of "
                       "limits; '%s' is neither",
                       path);
    pt_inputs_add(path, "the budget");
    bool ok = pt_file_read(path, PT_YAML_MAX_BYTES, &yaml, err) &&
              parse(budget, yaml.items, yaml.count, path, err);
    PT_VEC_FREE(&yaml);
    return ok;
}

bool pt_budget_load_for_diff(struct pt_budget *budget, const char *wanted, struct pt_error *err)
{
    uint64_t time_ns;
    if (!pt_frame_time_parse(wanted, &time_ns))
        return load(budget, wanted, pt_budget_parse, err);
    const struct pt_budget_limit total = {PT_MEASURE_TOTAL, .most = (double)time_ns,
                                          .text = wanted};
    return PT_APPEND(&budget->limits, total) || PT_FAIL_MEMORY(err);
}

bool pt_budget_load(struct pt_budget *budget, const char *wanted, struct pt_error *err)
{
    if (!pt_budget_load_for_diff(budget, wanted, err))
        return false;
    PT_EACH (limit, &budget->limits)
        if (!limit->relative)
            return true;
    return PT_FAIL(err, "every limit of the budget is relative, and needs a baseline; use "
                        "`passtime diff A B --budget FILE`");
}

bool pt_budget_load_frames(struct pt_budget *budget, const char *path, struct pt_error *err)
{
    return load(budget, path, parse_frames, err);
}

bool pt_budget_choose_line(const char **budget, uint64_t *line_ns, struct pt_error *err)
{
    struct pt_budget file = {0};
    if (!*budget || pt_frame_time_parse(*budget, line_ns)) {
        *budget = NULL;
        return true;
    }
    bool ok = pt_budget_load_frames(&file, *budget, err);
    if (ok && file.frames.line_ns)
        *line_ns = file.frames.line_ns;
    pt_budget_free(&file);
    return ok;
}

bool pt_budget_limit_total(struct pt_budget *budget, const char *percent, struct pt_error *err)
{
    struct pt_budget_limit limit = {.measure = PT_MEASURE_TOTAL};
    if (!parse_limit(percent, &limit) || !limit.relative)
        return PT_FAIL(err, "--fail-above takes a percentage such as 5%%, not '%s'", percent);
    return PT_APPEND(&budget->limits, limit) || PT_FAIL_MEMORY(err);
}

bool pt_budget_limit_picture(struct pt_budget *budget, const char *text, struct pt_error *err)
{
    struct pt_budget_limit limit;
    if (!parse_picture_limit(text, &limit))
        return PT_FAIL(err,
                       "--fail-picture takes a share of the pixels such as 1%%, or a channel's "
                       "change from 0 to 255, not '%s'",
                       text);
    return PT_APPEND(&budget->limits, limit) || PT_FAIL_MEMORY(err);
}

void pt_budget_free(struct pt_budget *budget)
{
    pt_document_free(&budget->document);
    PT_VEC_FREE(&budget->limits);
}
