#include "analysis/flow.h"

#include "analysis/internal.h"
#include "base/map.h"

#include <string.h>

enum {
    MOST_WRITERS = 64, /* of one image's parts; the earliest make room */
};

struct writer {
    struct pt_image_part part;
    uint32_t stage;
};

typedef PT_VEC(struct writer) writer_list;

struct tracer {
    struct pt_summary *summary;
    struct pt_map writers; /* a writer_list for each image */
    uint32_t stage;
    bool ok;
};

static bool is(const char *word, const char *other)
{
    return strcmp(word, other) == 0;
}

static struct pt_image_part all_of(uint32_t image)
{
    return (struct pt_image_part){image, .levels = UINT32_MAX, .layers = UINT32_MAX};
}

static uint64_t end_of(uint32_t first, uint32_t count)
{
    return (uint64_t)first + count;
}

static bool overlap(const struct pt_image_part *a, const struct pt_image_part *b)
{
    return a->level < end_of(b->level, b->levels) && b->level < end_of(a->level, a->levels) &&
           a->layer < end_of(b->layer, b->layers) && b->layer < end_of(a->layer, a->layers);
}

static bool covers(const struct pt_image_part *a, const struct pt_image_part *b)
{
    return a->level <= b->level && end_of(a->level, a->levels) >= end_of(b->level, b->levels) &&
           a->layer <= b->layer && end_of(a->layer, a->layers) >= end_of(b->layer, b->layers);
}

/* Cut to the image, so that two ways to say "all the rest" are equal. */
static struct pt_image_part fitted(const struct tracer *tracer, struct pt_image_part part)
{
    const struct pt_image_info *image = pt_profile_image(tracer->summary->profile, part.image);
    if (!image)
        return all_of(part.image);
    part.levels = (uint32_t)PT_MIN(part.levels, pt_excess(image->levels, part.level));
    /* The layers of a pass on a 3D image are its slices. */
    part.layer = image->layers > 1 ? part.layer : 0;
    part.layers = (uint32_t)PT_MIN(part.layers, pt_excess(image->layers, part.layer));
    return part;
}

static void add_link(struct tracer *tracer, struct pt_flow_link link)
{
    tracer->ok = tracer->ok && PT_APPEND(&tracer->summary->links, link);
}

static void trace_read(struct tracer *tracer, struct pt_image_part part)
{
    const writer_list *writers = pt_map_get(&tracer->writers, part.image);
    add_link(tracer, (struct pt_flow_link){tracer->stage, false, part.image, PT_NO_STAGE});
    for (size_t i = 0; writers && i < writers->count; i++) {
        const struct writer *writer = &writers->items[i];
        if (!overlap(&writer->part, &part))
            continue;
        add_link(tracer, (struct pt_flow_link){tracer->stage, false, part.image, writer->stage});
        add_link(tracer, (struct pt_flow_link){writer->stage, true, part.image, tracer->stage});
    }
}

static writer_list *writers_of(struct tracer *tracer, uint32_t image)
{
    writer_list *writers = pt_map_get(&tracer->writers, image);
    if (writers)
        return writers;
    writers = calloc(1, sizeof *writers);
    if (writers && pt_map_put(&tracer->writers, image, writers))
        return writers;
    free(writers);
    tracer->ok = false;
    return NULL;
}

static void trace_discard(struct tracer *tracer, struct pt_image_part part)
{
    writer_list *writers = pt_map_get(&tracer->writers, part.image);
    size_t kept = 0;
    if (!writers)
        return;
    PT_EACH (writer, writers)
        if (!covers(&part, &writer->part))
            writers->items[kept++] = *writer;
    writers->count = kept;
}

static void trace_write(struct tracer *tracer, struct pt_image_part part)
{
    trace_discard(tracer, part);
    add_link(tracer, (struct pt_flow_link){tracer->stage, true, part.image, PT_NO_STAGE});
    writer_list *writers = writers_of(tracer, part.image);
    if (writers && writers->count == MOST_WRITERS)
        memmove(writers->items, writers->items + 1, --writers->count * sizeof *writers->items);
    tracer->ok = tracer->ok && writers && PT_APPEND(writers, (struct writer){part, tracer->stage});
}

static void trace(struct tracer *tracer, void (*how)(struct tracer *, struct pt_image_part),
                  struct pt_image_part part)
{
    if (part.image)
        how(tracer, fitted(tracer, part));
}

/* By descriptors and transfers. Older profiles name only whole images. */
static void trace_commands(struct tracer *tracer, const struct pt_work *work, bool writing)
{
    void (*how)(struct tracer *, struct pt_image_part) = writing ? trace_write : trace_read;
    PT_EACH (part, &work->parts)
        if (part->written == writing)
            trace(tracer, how, *part);
    if (work->parts.count)
        return;
    PT_EACH (image, writing ? &work->writes : &work->reads)
        trace(tracer, how, all_of(*image));
    trace(tracer, how, all_of(writing ? work->target : work->source));
}

static struct pt_image_part part_of(const struct pt_work *pass, const struct pt_attachment *one)
{
    return (struct pt_image_part){one->image, one->level, 1, one->layer,
                                  .layers = PT_MAX(PT_MAX(pass->depth, pass->views), 1)};
}

static void trace_stage(struct tracer *tracer, const struct pt_work *work)
{
    PT_EACH (one, &work->attachments)
        if (is(one->load, "load"))
            trace(tracer, trace_read, part_of(work, one));
    trace_commands(tracer, work, false);
    /* Depth and stencil share an image, so a discarded stencil says nothing of the depth. */
    PT_EACH (one, &work->attachments)
        if (is(one->store, "dont_care") && !is(one->role, "stencil"))
            trace(tracer, trace_discard, part_of(work, one));
    PT_EACH (one, &work->attachments)
        if (is(one->store, "store") && !(is(one->role, "input") && is(one->load, "load")))
            trace(tracer, trace_write, part_of(work, one));
    trace_commands(tracer, work, true);
}

static int compare_links(const void *left, const void *right)
{
    const struct pt_flow_link *a = left, *b = right;
    const uint32_t keys[][2] = {
        {a->stage, b->stage}, {a->writes, b->writes}, {a->image, b->image}, {a->other, b->other}};
    for (size_t i = 0; i < PT_COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

/* Drops repeats, and the link to no stage where an image has others. That one sorts last. */
static void tidy(struct pt_summary *summary)
{
    struct pt_flow_link *links = summary->links.items;
    size_t kept = 1;
    qsort(links, summary->links.count, sizeof *links, compare_links);
    for (size_t i = 1; i < summary->links.count; i++) {
        struct pt_flow_link link = links[i];
        link.other = link.other == PT_NO_STAGE ? links[kept - 1].other : link.other;
        if (compare_links(&link, &links[kept - 1]) != 0)
            links[kept++] = links[i];
    }
    summary->links.count = kept;
}

static void free_writers(void *writers)
{
    free(((writer_list *)writers)->items);
    free(writers);
}

bool pt_trace_flow(struct pt_summary *summary)
{
    struct tracer tracer = {summary, .ok = true};
    for (; tracer.ok && tracer.stage < summary->stages.count; tracer.stage++)
        trace_stage(&tracer, summary->stages.items[tracer.stage].work);
    pt_map_free(&tracer.writers, free_writers);
    if (tracer.ok && summary->links.count)
        tidy(summary);
    return tracer.ok;
}

static size_t first_from(const struct pt_summary *summary, struct pt_flow_link wanted)
{
    size_t low = 0, high = summary->links.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_links(&summary->links.items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

pt_flow_view pt_flow_links(const struct pt_summary *summary, const struct pt_stage *stage,
                           enum pt_flow_side side)
{
    const uint32_t id = (uint32_t)(stage - summary->stages.items);
    const bool writes = side == PT_FLOW_WRITES;
    const size_t first = first_from(summary, (struct pt_flow_link){id, writes, 0, 0});
    const size_t end = first_from(summary, (struct pt_flow_link){id + writes, !writes, 0, 0});
    return (pt_flow_view){end > first ? &summary->links.items[first] : NULL, end - first, 0};
}
