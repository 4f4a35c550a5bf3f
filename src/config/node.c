/* Reads a document's nodes as the kinds of value that the configuration has. */
#include "config/document.h"

#include "config/names.h"
#include "config/words.h"
#include "model/text.h"

#include <string.h>

bool pt_node_blame(const struct pt_node *node, struct pt_error *err)
{
    pt_error_prefix(err, "%s:%zu", node->file, node->line);
    pt_text_clean(err->message);
    return false;
}

static bool check_keys(const struct pt_node *map, bool exact, struct pt_error *err)
{
    if (map->members.count > PT_YAML_MAX_KEYS)
        return PT_FAIL_AT(map, err, "this map passes the limit of %d keys", PT_YAML_MAX_KEYS);
    PT_EACH (member, &map->members) {
        const char *name = member->key->text;
        if (!*name)
            return PT_FAIL_AT(member->key, err, "expected a name before the colon");
        for (const struct pt_member *other = map->members.items; other < member; other++)
            if (exact ? strcmp(name, other->key->text) == 0 : pt_same_name(name, other->key->text))
                return PT_FAIL_AT(member->key, err, "%s is given twice; join it with line %zu",
                                  name, other->key->line);
    }
    return true;
}

bool pt_node_check_map(const struct pt_node *node, const char *example, struct pt_error *err)
{
    if (node->kind != PT_NODE_MAP && node->kind != PT_NODE_BLANK)
        return PT_FAIL_AT(node, err, "expected a map, with lines such as \"%s\"", example);
    return check_keys(node, false, err);
}

bool pt_node_fields(const struct pt_node *node, const char *example, const char *const *keys,
                    const struct pt_node **values, struct pt_error *err)
{
    static const struct pt_node absent = {.text = "", .file = ""};
    for (size_t i = 0; keys[i]; i++)
        values[i] = &absent;
    if (!pt_node_check_map(node, example, err))
        return false;
    PT_EACH (member, &node->members) {
        struct pt_lookup lookup = {.word = member->key->text};
        size_t i = 0;
        while (keys[i] && !pt_lookup_is(&lookup, keys[i]))
            i++;
        if (!keys[i])
            return pt_lookup_fail(&lookup, "a key here", err) || pt_node_blame(member->key, err);
        values[i] = member->value;
    }
    return true;
}

static bool is_single(const struct pt_node *node, struct pt_error *err)
{
    return node->kind <= PT_NODE_TEXT ||
           PT_FAIL_AT(node, err, "expected one value, not a %s; if it has signs in it, quote it",
                      node->kind == PT_NODE_LIST ? "list" : "map");
}

bool pt_node_text(const struct pt_node *node, const char **out, struct pt_error *err)
{
    *out = node->kind == PT_NODE_TEXT ? node->text : "";
    return is_single(node, err);
}

bool pt_node_words(const struct pt_node *node, pt_strings *out, struct pt_error *err)
{
    const char *line;
    if (node->kind != PT_NODE_LIST)
        return pt_node_text(node, &line, err) &&
               (pt_words_split(line, out, err) || pt_node_blame(node, err));
    PT_EACH (item, &node->members) {
        if (!is_single(item->value, err))
            return false;
        if (!pt_strings_add(out, "%s", item->value->text))
            return PT_FAIL_MEMORY(err);
    }
    return true;
}

bool pt_env_add(pt_strings *env, const char *entry, struct pt_error *err)
{
    if (*entry == '=' || !strchr(entry, '='))
        return PT_FAIL(err, "--env takes NAME=VALUE, not '%s'", entry);
    return pt_strings_add(env, "%s", entry) || PT_FAIL_MEMORY(err);
}

bool pt_node_env(const struct pt_node *node, pt_strings *out, struct pt_error *err)
{
    if (node->kind == PT_NODE_MAP) {
        /* http_proxy and HTTP_PROXY are two variables. */
        bool ok = check_keys(node, true, err);
        PT_EACH (member, &node->members)
            ok = ok && is_single(member->value, err) &&
                 (pt_strings_add(out, "%s=%s", member->key->text, member->value->text) ||
                  PT_FAIL_MEMORY(err));
        return ok;
    }
    pt_strings entries = {0};
    bool ok = pt_node_words(node, &entries, err);
    for (size_t i = 0; ok && i < entries.count; i++)
        ok = pt_env_add(out, entries.items[i], err) ||
             pt_node_blame(node->kind == PT_NODE_LIST ? node->members.items[i].value : node, err);
    pt_strings_free(&entries);
    return ok;
}
