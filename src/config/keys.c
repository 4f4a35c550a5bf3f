#include "config/keys.h"

#include "base/xdg.h"
#include "model/text.h"

#include <string.h>
#include <unistd.h>
#include <yaml.h>

static const uint8_t defaults[] = {
#include "config/keys.yaml.inc"
};

struct reading {
    yaml_document_t document;
    struct pt_keymap given; /* what the document says */
    bool named[PT_ACT_COUNT];
    size_t line; /* of the node in hand, from 0 */
    struct pt_error *err;
};

static const yaml_node_t *visit(struct reading *reading, int index)
{
    const yaml_node_t *node = yaml_document_get_node(&reading->document, index);
    reading->line = node->start_mark.line;
    return node;
}

static const char *text_of(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static bool is_blank(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE && !*text_of(node);
}

enum pt_action pt_keymap_find(const struct pt_keymap *map, enum pt_scope scope, pt_key key)
{
    for (enum pt_action action = 1; key && action < PT_ACT_COUNT; action++)
        for (size_t i = 0; i < PT_KEYS_PER_ACTION; i++)
            if (pt_actions[action].scope & scope && map->keys[action][i] == key)
                return action;
    return PT_ACT_NONE;
}

static bool read_key(struct reading *reading, enum pt_action action, size_t slot, int index)
{
    const char *name = text_of(visit(reading, index));
    pt_key key = pt_key_parse(name);
    enum pt_action owner = pt_keymap_find(&reading->given, pt_actions[action].scope, key);
    if (!key)
        return PT_FAIL(reading->err,
                       "\"%s\" is not a key; give a character, in quotes if it is a "
                       "sign, or a name such as left, shift-up, f2 or ctrl-n",
                       name);
    if (owner && owner != action)
        return PT_FAIL(reading->err, "\"%s\" is already the key for %s", name,
                       pt_actions[owner].name);
    if (slot == PT_KEYS_PER_ACTION)
        return PT_FAIL(reading->err, "an action can have at most %d keys", PT_KEYS_PER_ACTION);
    reading->given.keys[action][slot] = key;
    return true;
}

static bool read_action(struct reading *reading, const yaml_node_pair_t *pair)
{
    const char *name = text_of(visit(reading, pair->key));
    enum pt_action action = 1;
    while (action < PT_ACT_COUNT && strcasecmp(name, pt_actions[action].name) != 0)
        action++;
    if (action == PT_ACT_COUNT)
        return PT_FAIL(reading->err, "\"%s\" is not an action; the view's help lists them", name);
    if (reading->named[action])
        return PT_FAIL(reading->err, "%s is given twice; put its keys in one list", name);
    reading->named[action] = true;
    const yaml_node_t *value = visit(reading, pair->value);
    if (value->type != YAML_SEQUENCE_NODE)
        return read_key(reading, action, 0, pair->value);
    const yaml_node_item_t *items = value->data.sequence.items.start;
    for (size_t i = 0; items + i < value->data.sequence.items.top; i++)
        if (!read_key(reading, action, i, items[i]))
            return false;
    return true;
}

static bool read_map(struct reading *reading, int index, const char *example,
                     bool (*read_pair)(struct reading *, const yaml_node_pair_t *))
{
    const yaml_node_t *node = visit(reading, index);
    if (is_blank(node))
        return true;
    if (node->type != YAML_MAPPING_NODE)
        return PT_FAIL(reading->err, "expected a map, with lines such as \"%s\"", example);
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++)
        if (!read_pair(reading, pair))
            return false;
    return true;
}

static bool read_section(struct reading *reading, const yaml_node_pair_t *pair)
{
    return strcasecmp(text_of(visit(reading, pair->key)), "keys") != 0 ||
           read_map(reading, pair->value, "zoom_in: w", read_action);
}

static void merge(struct pt_keymap *map, const struct reading *reading)
{
    for (enum pt_action action = 1; action < PT_ACT_COUNT; action++) {
        pt_key kept[PT_KEYS_PER_ACTION] = {0};
        for (size_t i = 0, count = 0; i < PT_KEYS_PER_ACTION; i++)
            if (!pt_keymap_find(&reading->given, pt_actions[action].scope, map->keys[action][i]))
                kept[count++] = map->keys[action][i];
        memcpy(map->keys[action], reading->named[action] ? reading->given.keys[action] : kept,
               sizeof kept);
    }
}

bool pt_keymap_apply(struct pt_keymap *map, const uint8_t *yaml, size_t size, const char *name,
                     struct pt_error *err)
{
    struct reading reading = {.err = err};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return PT_FAIL_MEMORY(err);
    yaml_parser_set_input_string(&parser, yaml, size);
    bool ok = yaml_parser_load(&parser, &reading.document);
    if (ok) {
        ok = !yaml_document_get_root_node(&reading.document) ||
             read_map(&reading, 1, "keys:", read_section);
        yaml_document_delete(&reading.document);
    } else {
        reading.line = parser.problem_mark.line;
        for (size_t i = 0; parser.error == YAML_READER_ERROR && i < parser.problem_offset; i++)
            reading.line += i < size && yaml[i] == '\n';
        pt_error_set(err, "%s", parser.problem ? parser.problem : "out of memory");
    }
    yaml_parser_delete(&parser);
    if (!ok) {
        pt_error_prefix(err, "%s:%zu", name, reading.line + 1);
        pt_text_clean(err->message);
        return false;
    }
    merge(map, &reading);
    return true;
}

bool pt_keymap_load(struct pt_keymap *map, struct pt_error *err)
{
    struct pt_path path = pt_xdg_path(PT_XDG_CONFIG, "config.yaml");
    *map = (struct pt_keymap){0};
    if (!pt_keymap_apply(map, defaults, sizeof defaults, "config/keys.yaml", err))
        return false;
    if (access(path.text, F_OK) != 0)
        return true;
    pt_bytes yaml = {0};
    bool ok = pt_file_read(path.text, 1 << 20, &yaml, err) &&
              pt_keymap_apply(map, yaml.items, yaml.count, path.text, err);
    PT_VEC_FREE(&yaml);
    return ok;
}
