#include "report/shaders.h"

#include "model/text.h"
#include "report/cells.h"
#include "report/json_values.h"

#include <inttypes.h>
#include <string.h>

enum {
    TAB_WIDTH = 4,
    MOST_NAME_CELLS = 26,
};

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `executable`
#define EACH_EXECUTABLE(executable, facts, use)                                                    \
    for (const struct pt_executable *executable = NULL;                                            \
         (executable =                                                                             \
              pt_shader_facts_next(facts, (use).pipeline, (use).shader->stage, executable));)
// NOLINTEND(bugprone-macro-parentheses)

static const char *lack_of(const struct pt_shader_facts *facts, struct pt_shader_use use)
{
    return pt_shader_facts_lack(facts, use.pipeline, use.shader->stage);
}

static bool add_line(pt_strings *lines, const char *text, size_t length)
{
    pt_bytes line = {0};
    bool ok = true;
    length -= length && text[length - 1] == '\r';
    for (size_t i = 0; ok && i < length; i++)
        ok = text[i] == '\t' ? pt_bytes_append(&line, "    ", TAB_WIDTH - line.count % TAB_WIDTH)
                             : PT_APPEND(&line, (uint8_t)text[i]);
    ok = ok && PT_APPEND(&line, 0);
    if (ok)
        pt_text_clean((char *)line.items);
    ok = ok && pt_strings_add(lines, "%s", (char *)line.items);
    PT_VEC_FREE(&line);
    return ok;
}

bool pt_lines_add_text(pt_strings *lines, const char *text)
{
    while (*text) {
        const size_t length = strcspn(text, "\n");
        if (!add_line(lines, text, length))
            return false;
        text += length + (text[length] == '\n');
    }
    return true;
}

static double number_of(const struct pt_statistic *statistic)
{
    double real;
    memcpy(&real, &statistic->bits, sizeof real);
    return statistic->type == PT_STATISTIC_FLOAT    ? real
           : statistic->type == PT_STATISTIC_SIGNED ? (double)(int64_t)statistic->bits
                                                    : (double)statistic->bits;
}

static struct pt_line say_value(const struct pt_statistic *statistic)
{
    switch (statistic->type) {
    case PT_STATISTIC_BOOL:
        return pt_line_of("%s", statistic->bits ? "yes" : "no");
    case PT_STATISTIC_FLOAT:
        return pt_line_of("%.9g", number_of(statistic));
    case PT_STATISTIC_SIGNED:
        return pt_line_of("%" PRId64, (int64_t)statistic->bits);
    default:
        return pt_line_of("%" PRIu64, statistic->bits);
    }
}

static bool add_table(pt_strings *lines, const struct pt_executable *executable)
{
    int width = 0;
    PT_EACH (statistic, &executable->statistics)
        width = PT_MAX(width, (int)strnlen(statistic->name, MOST_NAME_CELLS));
    bool ok = pt_strings_add(lines, "%s of %s",
                             executable->statistics.count ? "Statistics" : "No statistics",
                             executable->name);
    PT_EACH (statistic, &executable->statistics)
        ok = ok && pt_strings_add(lines, "%-*s %6s  %s", width, statistic->name,
                                  say_value(statistic).text, statistic->description);
    return ok;
}

bool pt_lines_add_statistics(pt_strings *lines, const struct pt_shader_facts *facts,
                             struct pt_shader_use use)
{
    bool ok =
        !lack_of(facts, use) || pt_strings_add(lines, "No statistics: %s.", lack_of(facts, use));
    EACH_EXECUTABLE (executable, facts, use)
        ok = ok && add_table(lines, executable);
    return ok;
}

bool pt_lines_add_listings(pt_strings *lines, const struct pt_shader_facts *facts,
                           struct pt_shader_use use)
{
    bool ok =
        !lack_of(facts, use) || pt_strings_add(lines, "No assembly: %s.", lack_of(facts, use));
    EACH_EXECUTABLE (executable, facts, use) {
        if (!executable->listings.count)
            ok = ok && pt_strings_add(lines, "No assembly: the driver gives no text for %s.",
                                      executable->name);
        for (size_t i = executable->listings.count; ok && i-- > 0;) {
            const struct pt_listing *listing = &executable->listings.items[i];
            ok = pt_strings_add(lines, "%s of %s", listing->name, executable->name) &&
                 pt_lines_add_text(lines, listing->text) &&
                 pt_strings_add(lines, "%s", listing->is_cut ? "(The rest is cut off.)" : "");
        }
    }
    return ok;
}

static const struct pt_statistic *namesake(const struct pt_executable *executable,
                                           const struct pt_statistic *wanted)
{
    PT_EACH (statistic, &executable->statistics)
        if (strcmp(statistic->name, wanted->name) == 0)
            return statistic;
    return NULL;
}

/* A hash differs after any change, and so tells nothing. */
static bool add_changes(pt_strings *lines, const struct pt_executable *before,
                        const struct pt_executable *after, bool names_it, bool ascii)
{
    bool ok = true;
    PT_EACH (is, &after->statistics) {
        const struct pt_statistic *was = namesake(before, is);
        if (was && was->bits != is->bits && !strcasestr(is->name, "hash"))
            ok = ok && pt_strings_add(lines, "%s%s%s %s %s %s", names_it ? after->name : "",
                                      names_it ? ": " : "", is->name, say_value(was).text,
                                      ascii ? "->" : "→", say_value(is).text);
    }
    return ok;
}

bool pt_lines_add_statistic_changes(pt_strings *lines, const struct pt_shader_facts *before,
                                    const struct pt_shader_facts *after, struct pt_shader_use use,
                                    bool ascii)
{
    const char *lack = lack_of(before, use) ? lack_of(before, use) : lack_of(after, use);
    const size_t count = lines->count;
    size_t executables = 0, pairs = 0;
    bool ok = true;
    if (lack)
        return pt_strings_add(lines, "There are none: %s.", lack);
    EACH_EXECUTABLE (is, after, use) {
        const struct pt_executable *old = NULL;
        EACH_EXECUTABLE (was, before, use)
            old = !old && strcmp(was->name, is->name) == 0 ? was : old;
        pairs += old != NULL;
        ok = ok && (!old || add_changes(lines, old, is, executables > 0, ascii));
        executables++;
    }
    if (pairs < executables)
        return ok && pt_strings_add(lines, "The driver splits the new shader in another way.");
    return ok && (lines->count > count || pt_strings_add(lines, "None of them changed."));
}

json_t *pt_json_lines_of(const char *text)
{
    pt_strings lines = {0};
    pt_bytes joined = {0};
    bool ok = pt_lines_add_text(&lines, text);
    PT_EACH (line, &lines)
        ok = ok && (!**line || pt_bytes_append(&joined, *line, strlen(*line))) &&
             PT_APPEND(&joined, '\n');
    json_t *value = ok && PT_APPEND(&joined, 0) ? json_string((char *)joined.items) : NULL;
    pt_strings_free(&lines);
    PT_VEC_FREE(&joined);
    return value;
}

/* Most readers of JSON would round a larger integer, such as a hash. */
static json_t *value_of(const struct pt_statistic *statistic)
{
    const double number = number_of(statistic);
    if (statistic->type == PT_STATISTIC_BOOL)
        return json_boolean(statistic->bits);
    if (statistic->type == PT_STATISTIC_FLOAT)
        return isfinite(number) ? json_real(number) : json_null();
    return fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                 : json_string(say_value(statistic).text);
}

json_t *pt_json_statistics(const struct pt_shader_facts *facts, struct pt_shader_use use)
{
    json_t *all = lack_of(facts, use) ? json_null() : json_array();
    EACH_EXECUTABLE (executable, facts, use)
        PT_EACH (statistic, &executable->statistics)
            all = pt_json_add(all, json_pack("{ss so so ss}", "name", statistic->name, "value",
                                             value_of(statistic), "description",
                                             pt_json_text(statistic->description), "executable",
                                             executable->name));
    return all;
}

json_t *pt_json_listings(const struct pt_shader_facts *facts, struct pt_shader_use use)
{
    json_t *all = lack_of(facts, use) ? json_null() : json_array();
    EACH_EXECUTABLE (executable, facts, use)
        PT_EACH (listing, &executable->listings)
            all = pt_json_add(all, json_pack("{ss so sb ss}", "name", listing->name, "text",
                                             pt_json_lines_of(listing->text), "cut",
                                             listing->is_cut, "executable", executable->name));
    return all;
}
