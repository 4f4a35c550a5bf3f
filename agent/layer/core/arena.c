#include "agent/layer/core/arena.h"

#include <stdio.h>

enum {
    LEAST_BLOCK = 512,
    RECENTLY_KEPT = 16,
};

struct pt_arena_block {
    struct pt_arena_block *next;
    size_t size;
    _Alignas(8) uint8_t bytes[];
};

void *pt_arena_grow(struct pt_arena *arena, size_t size)
{
    const size_t block_size = PT_MAX(size, PT_MAX(arena->next_size, LEAST_BLOCK));
    struct pt_arena_block *block = malloc(sizeof *block + block_size);
    if (!block) {
        arena->is_broken = true;
        return NULL;
    }
    *block = (struct pt_arena_block){arena->blocks, block_size};
    arena->blocks = block;
    arena->next_size = 2 * block_size;
    arena->spare = block->bytes + size;
    arena->spare_size = block_size - size;
    return block->bytes;
}

void pt_arena_keep_other(struct pt_arena *arena, enum pt_kept_kind kind, uint64_t handle)
{
    arena->last_kept[kind] = handle;
    struct pt_kept_object *object =
        arena->keeper ? pt_kept_hold(arena->keeper, kind, handle) : NULL;
    bool is_new = object;
    for (size_t i = 1; is_new && i <= PT_MIN(arena->kept.count, RECENTLY_KEPT); i++)
        is_new = arena->kept.items[arena->kept.count - i] != object;
    if (is_new && PT_APPEND(&arena->kept, object))
        return;
    arena->is_broken |= is_new;
    pt_kept_release(object);
}

bool pt_arena_omits(const struct pt_arena *arena, VkStructureType type)
{
    for (const VkStructureType *omitted = arena->omitted; omitted && *omitted; omitted++)
        if (*omitted == type)
            return true;
    return false;
}

void *pt_arena_refuse(struct pt_arena *arena, const void *pointer, const char *part)
{
    if (pointer && !*arena->refusal)
        snprintf(arena->refusal, sizeof arena->refusal, "%s", part);
    return NULL;
}

void pt_arena_refuse_struct(struct pt_arena *arena, VkStructureType type)
{
    if (!*arena->refusal)
        snprintf(arena->refusal, sizeof arena->refusal, "a struct newer than this build (sType %d)",
                 type);
}

static size_t free_blocks(struct pt_arena *arena)
{
    size_t total = 0;
    for (struct pt_arena_block *next; arena->blocks; arena->blocks = next) {
        next = arena->blocks->next;
        total += arena->blocks->size;
        free(arena->blocks);
    }
    return total;
}

void pt_arena_reset(struct pt_arena *arena)
{
    PT_EACH (object, &arena->kept)
        pt_kept_release(*object);
    arena->kept.count = 0;
    if (arena->blocks && arena->blocks->next)
        arena->next_size = free_blocks(arena);
    *arena = (struct pt_arena){.spare = arena->blocks ? arena->blocks->bytes : NULL,
                               .spare_size = arena->blocks ? arena->blocks->size : 0,
                               .blocks = arena->blocks,
                               .next_size = arena->next_size,
                               .keeper = arena->keeper,
                               .kept = arena->kept};
}

void pt_arena_free(struct pt_arena *arena)
{
    pt_arena_reset(arena);
    free_blocks(arena);
    PT_VEC_FREE(&arena->kept);
    *arena = (struct pt_arena){.keeper = arena->keeper};
}
