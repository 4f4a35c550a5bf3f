/* Rounds go from the strictest match to the loosest. In each, a key that both sides have once
 * makes a match, matches spread to neighbours with equal keys, and the rest pair up in order. */
#include "analysis/match.h"

#include <string.h>

enum trait {
    PATH = 1,      /* every label round it */
    LABEL = 2,     /* the innermost; a stage without one sits out the round */
    TARGETS = 4,   /* the attachments */
    SIZE = 8,      /* the area, groups or bytes */
    DRAWS = 16,    /* their number */
    SHADERS = 32,  /* their ids */
    VERTICES = 64, /* as counted */
    COMMAND = 128,
    GIVEN = 256, /* the user's name for it; a stage without one sits out the round */
    SHAPE = COMMAND | TARGETS | SIZE | DRAWS,
};

static const unsigned rounds[] = {
    GIVEN,
    PATH | SHAPE | SHADERS | VERTICES,
    PATH | SHAPE | SHADERS,
    PATH | SHAPE,
    LABEL | SHAPE,
    PATH | COMMAND | TARGETS | SIZE | SHADERS,
    PATH | COMMAND | TARGETS | SHADERS,
    PATH | COMMAND | TARGETS | SIZE,
    PATH | COMMAND | TARGETS,
    LABEL | TARGETS,
    LABEL,
    PATH | COMMAND | SIZE,
    /* For a pass that was renamed, or a build without labels. */
    SHAPE | SHADERS | VERTICES,
};

struct entry {
    uint64_t key;
    size_t index;
};

struct side {
    const struct pt_summary *summary;
    size_t count, *partners;
    uint64_t *keys;       /* for each stage; 0 if it sits out this round */
    struct entry *sorted; /* those that are still unmatched */
    size_t open;
};

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    while (*text)
        hash = mix(hash, (uint8_t)*text++);
    return mix(hash, 256);
}

static uint64_t mix_shaders(uint64_t hash, const struct pt_profile *profile,
                            const struct pt_work *work)
{
    PT_EACH (number, &work->pipelines) {
        const struct pt_pipeline *pipeline = pt_profile_pipeline(profile, *number);
        for (size_t i = 0; pipeline && i < pipeline->shaders.count; i++)
            hash = mix_text(hash, pipeline->shaders.items[i].id);
    }
    return hash;
}

static uint64_t key_of(const struct pt_profile *profile, const struct pt_work *work,
                       unsigned traits)
{
    uint64_t hash = mix(1, work->kind + 2);
    PT_EACH (label, &work->labels)
        if (traits & PATH || (traits & LABEL && label == PT_LAST(&work->labels)))
            hash = mix_text(hash, label->name);
    PT_EACH (attachment, &work->attachments)
        if (traits & TARGETS)
            hash = mix(mix_text(mix_text(hash, attachment->role), attachment->format),
                       attachment->samples);
    if (traits & COMMAND && work->kind != PT_WORK_RENDER)
        hash = mix_text(hash, work->command);
    if (traits & SIZE)
        hash = mix(mix(mix(mix(mix(hash, work->width), work->height), work->depth), work->views),
                   work->bytes);
    if (traits & SHADERS)
        hash = mix_shaders(hash, profile, work);
    return (traits & DRAWS ? mix(hash, work->draws) : hash) | 1;
}

uint64_t pt_stage_fingerprint(const struct pt_summary *summary, const struct pt_stage *stage)
{
    return key_of(summary->profile, stage->work, SHAPE | SHADERS);
}

size_t pt_counter_index(const struct pt_summary *summary, const char *id)
{
    for (size_t i = 0; i < summary->counters.count; i++)
        if (strcmp(summary->counters.items[i].counter->id, id) == 0)
            return i;
    return PT_UNMATCHED;
}

static void make_keys(struct side *side, unsigned traits)
{
    size_t vertices = pt_counter_index(side->summary, "input_vertices");
    for (size_t i = 0; i < side->count; i++) {
        const struct pt_stage *stage = &side->summary->stages.items[i];
        side->keys[i] = 0;
        if (side->partners[i] != PT_UNMATCHED || (traits & LABEL && !stage->work->labels.count) ||
            (traits & GIVEN && !*stage->given_name))
            continue;
        side->keys[i] = traits & GIVEN ? mix_text(1, stage->given_name) | 1
                                       : key_of(side->summary->profile, stage->work, traits);
        if (traits & VERTICES && vertices != PT_UNMATCHED && stage->counters[vertices].mean > 0)
            side->keys[i] =
                mix(side->keys[i], (uint64_t)fmin(stage->counters[vertices].mean, 1e18)) | 1;
    }
}

static int by_key(const void *left, const void *right)
{
    const struct entry *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->index > b->index) - (a->index < b->index);
}

static void sort_open(struct side *side)
{
    side->open = 0;
    for (size_t i = 0; i < side->count; i++)
        if (side->keys[i])
            side->sorted[side->open++] = (struct entry){side->keys[i], i};
    qsort(side->sorted, side->open, sizeof *side->sorted, by_key);
}

/* Either index may lie outside its side. */
static void join_if_equal(struct side *a, size_t i, struct side *b, size_t j)
{
    if (i >= a->count || j >= b->count || !a->keys[i] || a->keys[i] != b->keys[j])
        return;
    a->partners[i] = j;
    b->partners[j] = i;
    a->keys[i] = b->keys[j] = 0;
}

static bool is_alone(const struct side *side, size_t place)
{
    uint64_t key = side->sorted[place].key;
    return (place == 0 || side->sorted[place - 1].key != key) &&
           (place + 1 == side->open || side->sorted[place + 1].key != key);
}

static void join_in_order(struct side *a, struct side *b, bool only_unique)
{
    sort_open(a);
    sort_open(b);
    for (size_t i = 0, j = 0; i < a->open && j < b->open;) {
        uint64_t key_a = a->sorted[i].key, key_b = b->sorted[j].key;
        if (!only_unique || (is_alone(a, i) && is_alone(b, j)))
            join_if_equal(a, a->sorted[i].index, b, b->sorted[j].index);
        i += key_a <= key_b;
        j += key_b <= key_a;
    }
}

static void spread(struct side *a, struct side *b)
{
    for (size_t i = 0; i < a->count; i++)
        if (a->partners[i] != PT_UNMATCHED)
            join_if_equal(a, i + 1, b, a->partners[i] + 1);
    for (size_t i = a->count; i-- > 0;)
        if (a->partners[i] != PT_UNMATCHED)
            join_if_equal(a, i - 1, b, a->partners[i] - 1);
}

bool pt_match_stages(const struct pt_summary *const sides[PT_SIDES],
                     size_t *const partners[PT_SIDES])
{
    struct side of[PT_SIDES];
    bool ok = true;
    for (size_t s = 0; s < PT_SIDES; s++) {
        size_t count = sides[s]->stages.count;
        of[s] = (struct side){sides[s],
                              count,
                              partners[s],
                              calloc(count + 1, sizeof(uint64_t)),
                              calloc(count + 1, sizeof(struct entry)),
                              0};
        ok = ok && of[s].keys && of[s].sorted;
        for (size_t i = 0; i < count; i++)
            partners[s][i] = PT_UNMATCHED;
    }
    for (size_t round = 0; ok && round < PT_COUNT(rounds); round++) {
        make_keys(&of[PT_BEFORE], rounds[round]);
        make_keys(&of[PT_AFTER], rounds[round]);
        join_in_order(&of[PT_BEFORE], &of[PT_AFTER], true);
        spread(&of[PT_BEFORE], &of[PT_AFTER]);
        join_in_order(&of[PT_BEFORE], &of[PT_AFTER], false);
    }
    for (size_t s = 0; s < PT_SIDES; s++) {
        free(of[s].keys);
        free(of[s].sorted);
    }
    return ok;
}
