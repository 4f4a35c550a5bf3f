/* A hash map from non-zero 64-bit keys, such as Vulkan handles, to pointers that it does not own.
 * All zeroes is an empty map. */
#ifndef PT_BASE_MAP_H
#define PT_BASE_MAP_H
#include "base/vec.h"

struct pt_map_slot {
    uint64_t key; /* 0 in an empty slot */
    void *value;  /* NULL in an empty slot */
};

/* PT_EACH visits every slot, the empty ones too. */
struct pt_map {
    struct pt_map_slot *items;
    size_t count; /* slots: 0 or a power of two */
    size_t used;
};

void *pt_map_get(const struct pt_map *map, uint64_t key);
/* Adds or replaces. False when out of memory. */
bool pt_map_put(struct pt_map *map, uint64_t key, void *value);
/* Removes the key and returns its value, or NULL. */
void *pt_map_take(struct pt_map *map, uint64_t key);
/* Empties the map, after calling `free_value`, if given, on each value. */
void pt_map_free(struct pt_map *map, void (*free_value)(void *));
#endif
