#include "config/counter_sets.h"

#include "base/patterns.h"
#include "config/catalogue.h"
#include "config/config.h"
#include "config/names.h"

#include <string.h>

#define SEPARATORS ", \t\n"

/* NOLINTBEGIN(misc-no-recursion): a set can name only the sets before it */

static bool note_id(void *ids, const struct pt_counter *counter, struct pt_error *err)
{
    return pt_strings_add(ids, "%s", counter->id) || PT_FAIL_MEMORY(err);
}

static bool read_node(const struct pt_node *node, size_t sets, pt_strings *patterns,
                      struct pt_error *err);

static bool add_word(const char *word, size_t sets, pt_strings *patterns, struct pt_error *err)
{
    static pt_strings ids; /* the catalogue's never change */
    struct pt_lookup lookup = {.word = word};
    while (sets-- > 0) {
        const struct pt_member *set = &pt_config()->counter_sets.items[sets];
        if (pt_lookup_is(&lookup, set->key->text))
            return read_node(set->value, sets, patterns, err);
    }
    if (!ids.count && !pt_catalogue_visit(note_id, &ids, err))
        return false;
    bool known = pt_pattern_may_be_hardware(word);
    PT_EACH (id, &ids) {
        if (pt_lookup_is(&lookup, *id))
            word = *id;
        known |= pt_pattern_matches(word, *id);
    }
    if (!known)
        return pt_lookup_fail(&lookup, "a counter set, or a match for any counter's id", err);
    if (patterns->count == PT_MAX_COUNTER_PATTERNS)
        return PT_FAIL(err, "that passes the limit of %d counters; use patterns such as hw_*",
                       PT_MAX_COUNTER_PATTERNS);
    return pt_strings_add(patterns, "%s", word) || PT_FAIL_MEMORY(err);
}

static bool parse_line(const char *line, size_t sets, pt_strings *patterns, struct pt_error *err)
{
    bool ok = line[strspn(line, SEPARATORS)] || PT_FAIL(err, "name a counter set or a counter");
    while (ok && *(line += strspn(line, SEPARATORS))) {
        char *word = strndup(line, strcspn(line, SEPARATORS));
        ok = word ? add_word(word, sets, patterns, err) : PT_FAIL_MEMORY(err);
        line += strcspn(line, SEPARATORS);
        free(word);
    }
    return ok;
}

static bool read_node(const struct pt_node *node, size_t sets, pt_strings *patterns,
                      struct pt_error *err)
{
    bool listed = node->kind == PT_NODE_LIST && node->members.count;
    for (size_t i = 0; i < (listed ? node->members.count : 1); i++) {
        const struct pt_node *item = listed ? node->members.items[i].value : node;
        if (!parse_line(item->text, sets, patterns, err))
            return pt_node_blame(item, err);
    }
    return true;
}

/* NOLINTEND(misc-no-recursion) */

bool pt_counters_parse(const char *line, pt_strings *patterns, struct pt_error *err)
{
    return parse_line(line, pt_config()->counter_sets.count, patterns, err);
}

bool pt_counters_read(const struct pt_node *node, pt_strings *patterns, struct pt_error *err)
{
    return read_node(node, pt_config()->counter_sets.count, patterns, err);
}
