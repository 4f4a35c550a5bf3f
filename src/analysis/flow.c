#include "analysis/flow.h"

#include "analysis/internal.h"
#include "base/map.h"

#include <string.h>

enum {
    MOST_WRITERS = 64, /* of one image's parts; the earliest make room */
};

struct range {
    uint64_t first, end;
};

/* Levels, layers, columns and rows of an image. */
struct region {
    uint32_t image;
    struct range ranges[4];
};

struct writer {
    struct region part;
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

static bool overlap(const struct region *a, const struct region *b)
{
    for (size_t i = 0; i < PT_COUNT(a->ranges); i++)
        if (a->ranges[i].first >= b->ranges[i].end || b->ranges[i].first >= a->ranges[i].end)
            return false;
    return true;
}

static bool covers(const struct region *a, const struct region *b)
{
    for (size_t i = 0; i < PT_COUNT(a->ranges); i++)
        if (a->ranges[i].first > b->ranges[i].first || a->ranges[i].end < b->ranges[i].end)
            return false;
    return true;
}

/* One that reaches the limit has no end, so that two ways to say "all the rest" are equal. */
static struct range range_of(uint32_t first, uint32_t count, uint32_t limit)
{
    const uint64_t end = (uint64_t)first + count;
    return (struct range){first, end < limit ? end : UINT64_MAX};
}

/* Inside the render area of `pass`, unless that is NULL. */
static struct region region_of(const struct tracer *tracer, struct pt_image_part part,
                               const struct pt_work *pass)
{
    const struct range all = {0, UINT64_MAX};
    const struct pt_image_info *image = pt_profile_image(tracer->summary->profile, part.image);
    if (!image)
        return (struct region){part.image, {all, all, all, all}};
    const uint32_t level = PT_MIN(part.level, 31);
    /* The layers of a pass on a 3D image are its slices. */
    return (struct region){
        part.image,
        {range_of(part.level, part.levels, image->levels),
         image->layers > 1 ? range_of(part.layer, part.layers, image->layers) : all,
         pass ? range_of(pass->left, pass->width, image->width >> level) : all,
         pass ? range_of(pass->top, pass->height, image->height >> level) : all}};
}

static void add_link(struct tracer *tracer, struct pt_flow_link link)
{
    tracer->ok = tracer->ok && PT_APPEND(&tracer->summary->links, link);
}

static void trace_read(struct tracer *tracer, struct region part)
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

static void trace_discard(struct tracer *tracer, struct region part)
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

static void trace_write(struct tracer *tracer, struct region part)
{
    trace_discard(tracer, part);
    add_link(tracer, (struct pt_flow_link){tracer->stage, true, part.image, PT_NO_STAGE});
    writer_list *writers = writers_of(tracer, part.image);
    if (writers && writers->count == MOST_WRITERS)
        memmove(writers->items, writers->items + 1, --writers->count * sizeof *writers->items);
    tracer->ok = tracer->ok && writers && PT_APPEND(writers, (struct writer){part, tracer->stage});
}

static void trace(struct tracer *tracer, void (*how)(struct tracer *, struct region),
                  struct pt_image_part part, const struct pt_work *pass)
{
    if (part.image)
        how(tracer, region_of(tracer, part, pass));
}

/* By descriptors and transfers. Older profiles name only whole images. */
static void trace_commands(struct tracer *tracer, const struct pt_work *work, bool writing)
{
    void (*how)(struct tracer *, struct region) = writing ? trace_write : trace_read;
    PT_EACH (part, &work->parts)
        if (part->written == writing)
            trace(tracer, how, *part, NULL);
    if (work->parts.count)
        return;
    PT_EACH (image, writing ? &work->writes : &work->reads)
        trace(tracer, how, all_of(*image), NULL);
    trace(tracer, how, all_of(writing ? work->target : work->source), NULL);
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
            trace(tracer, trace_read, part_of(work, one), work);
    trace_commands(tracer, work, false);
    /* Depth and stencil share an image, so a discarded stencil says nothing of the depth. */
    PT_EACH (one, &work->attachments)
        if (is(one->store, "dont_care") && !is(one->role, "stencil"))
            trace(tracer, trace_discard, part_of(work, one), work);
    PT_EACH (one, &work->attachments)
        if (is(one->store, "store") && !(is(one->role, "input") && is(one->load, "load")))
            trace(tracer, trace_write, part_of(work, one), work);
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
