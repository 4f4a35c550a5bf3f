#include "config/keys.h"

#include "config/names.h"

#include <string.h>

/* What one `keys` map says. */
struct reading {
    struct pt_keymap given;
    bool named[PT_ACT_COUNT];
};

enum pt_key_action pt_keymap_find(const struct pt_keymap *map, enum pt_key_scope scope, pt_key key)
{
    for (enum pt_key_action action = 1; key && action < PT_ACT_COUNT; action++)
        for (size_t i = 0; i < PT_KEYS_PER_ACTION; i++)
            if (pt_actions[action].scope & scope && map->keys[action][i] == key)
                return action;
    return PT_ACT_NONE;
}

static bool read_key(struct reading *reading, enum pt_key_action action, size_t slot,
                     const struct pt_node *node, struct pt_error *err)
{
    pt_key key = pt_key_parse(node->text);
    enum pt_key_action owner = pt_keymap_find(&reading->given, pt_actions[action].scope, key);
    if (!key)
        return PT_FAIL_AT(node, err,
                          "\"%s\" is not a key; give a character, in quotes if it is a "
                          "sign, or a name such as left, shift-up, f2 or ctrl-n",
                          node->text);
    if (owner && owner != action)
        return PT_FAIL_AT(node, err, "\"%s\" is already the key for %s", node->text,
                          pt_actions[owner].name);
    if (slot == PT_KEYS_PER_ACTION)
        return PT_FAIL_AT(node, err, "an action can have at most %d keys", PT_KEYS_PER_ACTION);
    reading->given.keys[action][slot] = key;
    return true;
}

static bool read_action(struct reading *reading, const struct pt_member *member,
                        struct pt_error *err)
{
    struct pt_lookup lookup = {.word = member->key->text};
    enum pt_key_action action = 1;
    while (action < PT_ACT_COUNT && !pt_lookup_is(&lookup, pt_actions[action].name))
        action++;
    if (action == PT_ACT_COUNT)
        return pt_lookup_fail(&lookup, "an action", err) || pt_node_blame(member->key, err);
    reading->named[action] = true;
    if (member->value->kind != PT_NODE_LIST)
        return read_key(reading, action, 0, member->value, err);
    for (size_t i = 0; i < member->value->members.count; i++)
        if (!read_key(reading, action, i, member->value->members.items[i].value, err))
            return false;
    return true;
}

static void merge(struct pt_keymap *map, const struct reading *reading)
{
    for (enum pt_key_action action = 1; action < PT_ACT_COUNT; action++) {
        pt_key kept[PT_KEYS_PER_ACTION] = {0};
        for (size_t i = 0, count = 0; i < PT_KEYS_PER_ACTION; i++)
            if (!pt_keymap_find(&reading->given, pt_actions[action].scope, map->keys[action][i]))
                kept[count++] = map->keys[action][i];
        memcpy(map->keys[action], reading->named[action] ? reading->given.keys[action] : kept,
               sizeof kept);
    }
}

bool pt_keymap_apply(struct pt_keymap *map, const struct pt_node *keys, struct pt_error *err)
{
    struct reading reading = {0};
    if (!pt_node_check_map(keys, "zoom_in: w", err))
        return false;
    PT_EACH (member, &keys->members)
        if (!read_action(&reading, member, err))
            return false;
    merge(map, &reading);
    return true;
}
