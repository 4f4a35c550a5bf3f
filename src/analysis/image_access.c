#include "analysis/image_access.h"

#include "analysis/internal.h"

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
    PT_EACH (written, &work->writes)
        if (*written == image)
            return true;
    return work->source == image || is_opaque(work);
}

static uint64_t key_of(struct pt_image_access access)
{
    const uint32_t role = access.kind == PT_ACCESS_REPLACES ? pt_id_of(0, access.role) >> 3 : 0;
    return (uint64_t)(role << 2 | access.kind) << 32 | access.image;
}

static bool add_accesses(struct pt_summary *summary, size_t stage)
{
    const struct pt_work *work = summary->stages.items[stage].work;
    bool ok = !is_opaque(work) ||
              PT_APPEND(&summary->accesses, (struct pt_image_access_entry){reads_all, stage});
#define ADD_IF(condition, ...)                                                                     \
    ok = ok &&                                                                                     \
         (!(condition) || PT_APPEND(&summary->accesses,                                            \
                                    (struct pt_image_access_entry){                                \
                                        key_of((struct pt_image_access){__VA_ARGS__}), stage}))
    PT_EACH (one, &work->attachments) {
        const bool loads = strcmp(one->load, "load") == 0;
        ADD_IF(true, PT_ACCESS_TARGETS, one->image, NULL);
        ADD_IF(loads || strcmp(one->load, "none") == 0, PT_ACCESS_READS, one->image, NULL);
        ADD_IF(!loads, PT_ACCESS_BEGINS, one->image, NULL);
        ADD_IF(one->whole, PT_ACCESS_REPLACES, one->image, one->role);
    }
    PT_EACH (read, &work->reads)
        ADD_IF(true, PT_ACCESS_READS, *read, NULL);
    PT_EACH (written, &work->writes)
        ADD_IF(true, PT_ACCESS_TARGETS, *written, NULL);
    ADD_IF(work->source, PT_ACCESS_READS, work->source, NULL);
    ADD_IF(work->target, PT_ACCESS_TARGETS, work->target, NULL);
    ADD_IF(work->target && work->clears, PT_ACCESS_REPLACES, work->target, "color");
    return ok;
}

static int compare_entries(const void *left, const void *right)
{
    const struct pt_image_access_entry *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->stage > b->stage) - (a->stage < b->stage);
}

bool pt_index_image_access(struct pt_summary *summary)
{
    for (size_t stage = 0; stage < summary->stages.count; stage++)
        if (!add_accesses(summary, stage))
            return false;
    if (summary->accesses.count)
        qsort(summary->accesses.items, summary->accesses.count, sizeof *summary->accesses.items,
              compare_entries);
    return true;
}

/* The entry's own place, or with `before` the one that precedes it. */
static const struct pt_stage *find(const struct pt_summary *summary,
                                   struct pt_image_access_entry wanted, bool before)
{
    size_t low = 0, high = summary->accesses.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_entries(&summary->accesses.items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    low -= before;
    return low < summary->accesses.count && summary->accesses.items[low].key == wanted.key
               ? &summary->stages.items[summary->accesses.items[low].stage]
               : NULL;
}

static const struct pt_stage *nearest(const struct pt_summary *summary,
                                      struct pt_image_access access, size_t stage, bool before)
{
    const struct pt_stage *known =
        find(summary, (struct pt_image_access_entry){key_of(access), stage}, before);
    const struct pt_stage *opaque =
        access.kind == PT_ACCESS_READS
            ? find(summary, (struct pt_image_access_entry){reads_all, stage}, before)
            : NULL;
    return !known || (opaque && (opaque > known) == before) ? opaque : known;
}

const struct pt_stage *pt_image_access_first(const struct pt_summary *summary,
                                             struct pt_image_access access, size_t start)
{
    return nearest(summary, access, start, false);
}

const struct pt_stage *pt_image_access_last(const struct pt_summary *summary,
                                            struct pt_image_access access, size_t end)
{
    return nearest(summary, access, end, true);
}
