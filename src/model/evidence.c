#include "model/evidence.h"

#include <string.h>

enum {
    HALF = PT_KEPT_EVIDENCE / 2,
    REACH = 64, /* how far back the earlier news of a stall can lie */
};

static void thin_out(pt_clues *clues)
{
    const size_t old = clues->count - HALF;
    bool stays[2 * PT_KEPT_EVIDENCE];
    for (size_t i = 0; i < clues->count; i++) {
        size_t longer = 0;
        for (size_t other = 0; i < old && other < old; other++)
            longer += clues->items[other].length_ns > clues->items[i].length_ns ||
                      (clues->items[other].length_ns == clues->items[i].length_ns && other < i);
        stays[i] = longer < HALF;
    }
    size_t kept = 0;
    for (size_t i = 0; i < clues->count; i++) {
        if (stays[i])
            clues->items[kept++] = clues->items[i];
        else
            pt_record_free(&clues->items[i].record);
    }
    clues->count = kept;
}

static struct pt_clue *earlier_news(const pt_clues *clues, const struct pt_stall *stall)
{
    for (size_t i = (size_t)pt_excess(clues->count, REACH); i < clues->count; i++) {
        const struct pt_stall *known = &clues->items[i].record.as.stall;
        if (known->pid == stall->pid && known->start_ns == stall->start_ns)
            return &clues->items[i];
    }
    return NULL;
}

bool pt_clues_add(pt_clues *clues, struct pt_record *record, bool bounded)
{
    const struct pt_stall *stall = record->type == PT_RECORD_STALL ? &record->as.stall : NULL;
    const struct pt_clue clue = {*record, stall ? pt_excess(stall->end_ns, stall->start_ns)
                                                : record->as.slow_frame.time_ns};
    struct pt_clue *known = stall ? earlier_news(clues, stall) : NULL;
    if (known) {
        *record = known->record;
        *known = clue;
        return true;
    }
    if (bounded && clues->count == (size_t)2 * PT_KEPT_EVIDENCE)
        thin_out(clues);
    if (!PT_APPEND(clues, clue))
        return false;
    memset(&record->as, 0, sizeof record->as);
    return true;
}

void pt_clues_free(pt_clues *clues)
{
    PT_EACH (clue, clues)
        pt_record_free(&clue->record);
    PT_VEC_FREE(clues);
}
