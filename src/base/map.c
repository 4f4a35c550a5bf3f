#include "base/map.h"

static size_t home(const struct pt_map *map, uint64_t key)
{
    return (size_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 32) & (map->count - 1);
}

static size_t next(const struct pt_map *map, size_t index)
{
    return (index + 1) & (map->count - 1);
}

/* The key's slot, or the empty one where it would go. */
static size_t find(const struct pt_map *map, uint64_t key)
{
    size_t index = home(map, key);
    while (map->items[index].key && map->items[index].key != key)
        index = next(map, index);
    return index;
}

void *pt_map_get(const struct pt_map *map, uint64_t key)
{
    return map->count ? map->items[find(map, key)].value : NULL;
}

static bool grow(struct pt_map *map)
{
    struct pt_map bigger = {.count = map->count ? 2 * map->count : 16, .used = map->used};
    bigger.items = calloc(bigger.count, sizeof *bigger.items);
    if (!bigger.items)
        return false;
    PT_EACH (slot, map)
        if (slot->key)
            bigger.items[find(&bigger, slot->key)] = *slot;
    free(map->items);
    *map = bigger;
    return true;
}

bool pt_map_put(struct pt_map *map, uint64_t key, void *value)
{
    if (2 * map->used >= map->count && !grow(map))
        return false;
    struct pt_map_slot *slot = &map->items[find(map, key)];
    map->used += !slot->key;
    *slot = (struct pt_map_slot){key, value};
    return true;
}

void *pt_map_take(struct pt_map *map, uint64_t key)
{
    if (!map->count)
        return NULL;
    size_t hole = find(map, key);
    if (!map->items[hole].key)
        return NULL;
    void *value = map->items[hole].value;
    /* Later entries of the run move up, unless that would put them before their home. */
    size_t mask = map->count - 1;
    for (size_t i = next(map, hole); map->items[i].key; i = next(map, i)) {
        if (((i - home(map, map->items[i].key)) & mask) >= ((i - hole) & mask)) {
            map->items[hole] = map->items[i];
            hole = i;
        }
    }
    map->items[hole] = (struct pt_map_slot){0};
    map->used--;
    return value;
}

void pt_map_free(struct pt_map *map, void (*free_value)(void *))
{
    PT_EACH (slot, map)
        if (slot->key && free_value)
            free_value(slot->value);
    free(map->items);
    *map = (struct pt_map){0};
}
