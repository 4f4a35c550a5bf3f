#include "agent/layer/core/table.h"

#include "agent/layer/core/lock.h"
#include "base/vec.h"

bool pt_table_put(struct pt_handle_table *table, uint64_t key, void *value)
{
    PT_LOCKED(&table->writing);
    struct pt_table_node *_Atomic *bucket = &table->buckets[pt_table_bucket(key)];
    struct pt_table_node *node = pt_table_find(table, key);
    for (struct pt_table_node *other = *bucket; other && !node; other = other->next)
        node = other->key ? NULL : other;
    if (!node) {
        node = calloc(1, sizeof *node);
        if (!node)
            return false;
        node->next = *bucket;
        *bucket = node;
    }
    node->value = value;
    node->key = key;
    return true;
}

void *pt_table_take(struct pt_handle_table *table, uint64_t key)
{
    PT_LOCKED(&table->writing);
    struct pt_table_node *node = key ? pt_table_find(table, key) : NULL;
    if (!node)
        return NULL;
    node->key = 0;
    return node->value;
}

void *pt_table_next(const struct pt_handle_table *table, struct pt_table_cursor *cursor)
{
    do {
        cursor->node = cursor->node ? cursor->node->next : NULL;
        while (!cursor->node && cursor->bucket < PT_COUNT(table->buckets))
            cursor->node = table->buckets[cursor->bucket++];
    } while (cursor->node && !cursor->node->key);
    return cursor->node ? cursor->node->value : NULL;
}

void pt_table_free(struct pt_handle_table *table, void (*free_value)(void *))
{
    struct pt_table_cursor cursor = {0};
    for (void *value; free_value && (value = pt_table_next(table, &cursor));)
        free_value(value);
    for (size_t i = 0; i < PT_COUNT(table->buckets); i++) {
        for (struct pt_table_node *node = table->buckets[i], *next; node; node = next) {
            next = node->next;
            free(node);
        }
        table->buckets[i] = NULL;
    }
}
