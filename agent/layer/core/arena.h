/* Memory for deep copies, which is freed all at once, and the objects that the copies name. One
 * thread at a time may add to an arena. All zeroes is an empty one that keeps no object. */
#ifndef PT_LAYER_ARENA_H
#define PT_LAYER_ARENA_H
#include "agent/layer/core/kept.h"
#include "base/vec.h"

#include <string.h>

struct pt_arena {
    uint8_t *spare;
    size_t spare_size;
    uint64_t last_kept[PT_KEPT_KINDS];
    struct pt_arena_block *blocks;
    size_t next_size;
    const struct pt_keeper *keeper;
    PT_VEC(struct pt_kept_object *) kept;

    /* Choices for the copies that follow: */
    const VkStructureType *omitted; /* are left out of chains; up to a 0 */
    bool ignores_color_formats;

    /* A copy with a part left out is still sound. After a lack of memory, none is. */
    bool is_broken;
    char refusal[96]; /* the first part that could not be copied; or "" */
};

void *pt_arena_grow(struct pt_arena *arena, size_t size);

/* NULL when out of memory. */
static inline void *pt_arena_take(struct pt_arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size > arena->spare_size)
        return pt_arena_grow(arena, size);
    void *taken = arena->spare;
    arena->spare += size;
    arena->spare_size -= size;
    return taken;
}

/* NULL also for nothing. */
static inline void *pt_arena_copy(struct pt_arena *arena, const void *data, size_t size)
{
    void *copy = data && size ? pt_arena_take(arena, size) : NULL;
    return copy ? memcpy(copy, data, size) : NULL;
}

static inline char *pt_arena_string(struct pt_arena *arena, const char *text)
{
    return text ? pt_arena_copy(arena, text, strlen(text) + 1) : NULL;
}

void pt_arena_keep_other(struct pt_arena *arena, enum pt_kept_kind kind, uint64_t handle);

static inline void pt_arena_keep(struct pt_arena *arena, enum pt_kept_kind kind, uint64_t handle)
{
    if (handle != arena->last_kept[kind])
        pt_arena_keep_other(arena, kind, handle);
}

bool pt_arena_omits(const struct pt_arena *arena, VkStructureType type);
/* Notes that `part` cannot be copied, unless the pointer is NULL. Returns NULL. */
void *pt_arena_refuse(struct pt_arena *arena, const void *pointer, const char *part);
void pt_arena_refuse_struct(struct pt_arena *arena, VkStructureType type);

/* Empties it for new copies. It keeps one block, as large as all that it held. */
void pt_arena_reset(struct pt_arena *arena);
void pt_arena_free(struct pt_arena *arena);
#endif
