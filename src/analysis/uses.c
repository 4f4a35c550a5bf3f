#include "analysis/uses.h"

#include "analysis/parts.h"

#include <string.h>

/* Stands for reading any image: the stages inside an ExecuteCommands are not known. */
static const uint64_t reads_all = UINT64_MAX;

static bool is_opaque(const struct pt_work *work)
{
    return strcmp(work->command, "ExecuteCommands") == 0;
}

bool pt_work_fetches(const struct pt_work *work, uint32_t image)
{
    PT_EACH (read, &work->reads)
        if (*read == image)
            return true;
    return work->source == image || is_opaque(work);
}

static uint64_t key_of(struct pt_use use)
{
    const uint32_t role = use.kind == PT_USE_REPLACES ? pt_id_of(0, use.role) >> 3 : 0;
    return (uint64_t)(role << 2 | use.kind) << 32 | use.image;
}

static bool add_uses(struct pt_summary *summary, size_t stage)
{
    const struct pt_work *work = summary->stages.items[stage].work;
    bool ok =
        !is_opaque(work) || PT_APPEND(&summary->uses, (struct pt_use_entry){reads_all, stage});
#define ADD_IF(condition, ...)                                                                     \
    ok = ok && (!(condition) ||                                                                    \
                PT_APPEND(&summary->uses,                                                          \
                          (struct pt_use_entry){key_of((struct pt_use){__VA_ARGS__}), stage}))
    PT_EACH (one, &work->attachments) {
        const bool loads = strcmp(one->load, "load") == 0;
        ADD_IF(true, PT_USE_TARGETS, one->image, NULL);
        ADD_IF(loads || strcmp(one->load, "none") == 0, PT_USE_READS, one->image, NULL);
        ADD_IF(!loads, PT_USE_BEGINS, one->image, NULL);
        ADD_IF(one->whole, PT_USE_REPLACES, one->image, one->role);
    }
    PT_EACH (read, &work->reads)
        ADD_IF(true, PT_USE_READS, *read, NULL);
    ADD_IF(work->source, PT_USE_READS, work->source, NULL);
    ADD_IF(work->target, PT_USE_TARGETS, work->target, NULL);
    ADD_IF(work->target && work->clears, PT_USE_REPLACES, work->target, "color");
    return ok;
}

static int compare_entries(const void *left, const void *right)
{
    const struct pt_use_entry *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->stage > b->stage) - (a->stage < b->stage);
}

bool pt_index_uses(struct pt_summary *summary)
{
    for (size_t stage = 0; stage < summary->stages.count; stage++)
        if (!add_uses(summary, stage))
            return false;
    if (summary->uses.count)
        qsort(summary->uses.items, summary->uses.count, sizeof *summary->uses.items,
              compare_entries);
    return true;
}

/* The entry's own place, or with `before` the one that precedes it. */
static const struct pt_stage *find(const struct pt_summary *summary, struct pt_use_entry wanted,
                                   bool before)
{
    size_t low = 0, high = summary->uses.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_entries(&summary->uses.items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    low -= before;
    return low < summary->uses.count && summary->uses.items[low].key == wanted.key
               ? &summary->stages.items[summary->uses.items[low].stage]
               : NULL;
}

static const struct pt_stage *nearest(const struct pt_summary *summary, struct pt_use use,
                                      size_t stage, bool before)
{
    const struct pt_stage *known = find(summary, (struct pt_use_entry){key_of(use), stage}, before);
    const struct pt_stage *opaque =
        use.kind == PT_USE_READS ? find(summary, (struct pt_use_entry){reads_all, stage}, before)
                                 : NULL;
    return !known || (opaque && (opaque > known) == before) ? opaque : known;
}

const struct pt_stage *pt_use_first(const struct pt_summary *summary, struct pt_use use,
                                    size_t start)
{
    return nearest(summary, use, start, false);
}

const struct pt_stage *pt_use_last(const struct pt_summary *summary, struct pt_use use, size_t end)
{
    return nearest(summary, use, end, true);
}
