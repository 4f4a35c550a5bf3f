/* A map from Vulkan handles to records, in which a look-up takes no lock. Any thread may use it,
 * as long as none removes a key that another is looking up; Vulkan's own rules see to that. All
 * zeroes is an empty table. */
#ifndef PT_LAYER_TABLE_H
#define PT_LAYER_TABLE_H
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PT_KEY(handle) ((uint64_t)(handle)) /* of a non-dispatchable handle */
#define PT_TABLE_BITS 12

/* A node stays in its bucket until the table is freed, and serves later keys. */
struct pt_table_node {
    _Atomic uint64_t key; /* 0 while it is spare */
    void *value;
    struct pt_table_node *next;
};

struct pt_handle_table {
    pthread_mutex_t writing;
    struct pt_table_node *_Atomic buckets[1 << PT_TABLE_BITS];
};

static inline size_t pt_table_bucket(uint64_t key)
{
    return (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - PT_TABLE_BITS));
}

/* The key must not be 0. */
static inline struct pt_table_node *pt_table_find(const struct pt_handle_table *table, uint64_t key)
{
    struct pt_table_node *node =
        atomic_load_explicit(&table->buckets[pt_table_bucket(key)], memory_order_acquire);
    while (node && atomic_load_explicit(&node->key, memory_order_acquire) != key)
        node = node->next;
    return node;
}

static inline void *pt_table_get(const struct pt_handle_table *table, uint64_t key)
{
    const struct pt_table_node *node = key ? pt_table_find(table, key) : NULL;
    return node ? node->value : NULL;
}

/* Adds or replaces. False when out of memory. */
bool pt_table_put(struct pt_handle_table *table, uint64_t key, void *value);
/* Removes the key and returns its value, or NULL. */
void *pt_table_take(struct pt_handle_table *table, uint64_t key);

/* All zeroes is before the first value. */
struct pt_table_cursor {
    size_t bucket;
    const struct pt_table_node *node;
};

/* NULL after the last. Values that are added meanwhile may be missed. */
void *pt_table_next(const struct pt_handle_table *table, struct pt_table_cursor *cursor);
/* Empties the table, after calling `free_value`, if given, on each value. */
void pt_table_free(struct pt_handle_table *table, void (*free_value)(void *));
#endif
