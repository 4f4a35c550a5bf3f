#include "config/budget.h"

#include "base/file.h"
#include "config/names.h"

#include <math.h>
#include <string.h>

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

static bool parse_limit(const char *text, struct pt_limit *limit)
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

static bool add_limit(struct pt_budget *budget, struct pt_limit limit, const struct pt_node *node,
                      struct pt_error *err)
{
    if (!parse_limit(node->text, &limit))
        return PT_FAIL_AT(
            node, err, "\"%.100s\" is not a limit; give %s, or a change such as +5%%", node->text,
            limit.measure == PT_MEASURE_COUNTER ? "a number without separators, such as 1500000"
                                                : "a time with its unit, such as 2.5 ms");
    return PT_APPEND(&budget->limits, limit) || PT_FAIL_MEMORY(err);
}

/* One limit, or a list of an absolute and a relative one. */
static bool add_limits(struct pt_budget *budget, struct pt_limit limit, const struct pt_node *node,
                       struct pt_error *err)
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
            !add_limits(budget, (struct pt_limit){.measure = measure}, values[measure], err))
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
        struct pt_limit limit = {PT_MEASURE_COUNTER, stage, .counter = member->key};
        if (stage && pt_same_name(member->key->text, "duration"))
            limit = (struct pt_limit){PT_MEASURE_DURATION, .stage = stage};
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
                  : add_limits(budget, (struct pt_limit){PT_MEASURE_DURATION, .stage = member->key},
                               member->value, err)))
            return false;
    return true;
}

bool pt_budget_parse(struct pt_budget *budget, const uint8_t *yaml, size_t size, const char *file,
                     struct pt_error *err)
{
    enum {
        FRAME,
        STAGES,
        COUNTERS
    };
    static const char *const keys[] = {[FRAME] = "frame", "stages", "counters", NULL};
    const struct pt_node *parts[PT_COUNT(keys)];
    size_t before = budget->limits.count;
    return pt_document_parse(&budget->document, yaml, size, file, err) &&
           pt_node_fields(budget->document.root, "frame: {total: 16.6 ms}", keys, parts, err) &&
           read_frame(budget, parts[FRAME], err) && read_stages(budget, parts[STAGES], err) &&
           read_counters(budget, NULL, parts[COUNTERS], err) &&
           (budget->limits.count > before ||
            PT_FAIL(err, "%s sets no limit; add one such as \"frame: {total: 16.6 ms}\"", file));
}

bool pt_budget_load(struct pt_budget *budget, const char *path, struct pt_error *err)
{
    pt_bytes yaml = {0};
    bool ok = pt_file_read(path, PT_YAML_MAX_BYTES, &yaml, err) &&
              pt_budget_parse(budget, yaml.items, yaml.count, path, err);
    PT_VEC_FREE(&yaml);
    return ok;
}

bool pt_budget_limit_total(struct pt_budget *budget, const char *percent, struct pt_error *err)
{
    struct pt_limit limit = {.measure = PT_MEASURE_TOTAL};
    if (!parse_limit(percent, &limit) || !limit.relative)
        return PT_FAIL(err, "--fail-above takes a percentage such as 5%%, not '%s'", percent);
    return PT_APPEND(&budget->limits, limit) || PT_FAIL_MEMORY(err);
}

void pt_budget_free(struct pt_budget *budget)
{
    pt_document_free(&budget->document);
    PT_VEC_FREE(&budget->limits);
}
