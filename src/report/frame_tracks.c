#include "report/frame_tracks.h"

#include "analysis/telling.h"

static struct pt_frame_track home_of(const struct pt_summary *summary, struct pt_item item)
{
    struct pt_frame_track home = {.items = item.kind};
    if (item.kind == PT_ITEM_GROUP) {
        home.queue = summary->groups.items[item.index].queue;
        home.depth = summary->groups.items[item.index].depth;
    } else {
        const struct pt_work *work = item.kind == PT_ITEM_STAGE
                                         ? summary->stages.items[item.index].work
                                         : summary->submits.items[item.index].work;
        home.queue = work->queue;
        home.work = work->kind;
    }
    return home;
}

static bool place(struct pt_frame_tracks *tracks, const struct pt_summary *summary,
                  struct pt_item item)
{
    const double rounding_ns = 0.5;
    struct pt_span span = pt_item_span(summary, item);
    if (isnan(span.end_ns))
        return true;
    struct pt_frame_track home = home_of(summary, item);
    const bool drifts = pt_item_drifts(summary, item);
    tracks->end_ns = fmax(tracks->end_ns, span.end_ns);
    PT_EACH (track, tracks) {
        if (track->items != home.items || track->queue != home.queue || track->work != home.work ||
            track->depth != home.depth)
            continue;
        if (PT_LAST(&track->events)->span.end_ns <= fmin(span.start_ns + rounding_ns, span.end_ns))
            return pt_subtrack_add(&track->events, span, item.index, drifts);
        home.subtrack++;
    }
    return PT_APPEND(tracks, home) &&
           pt_subtrack_add(&PT_LAST(tracks)->events, span, item.index, drifts);
}

static int by_row(const void *left, const void *right)
{
    const struct pt_frame_track *a = left, *b = right;
    const uint32_t keys[][2] = {{a->queue, b->queue},
                                {b->items, a->items},
                                {a->depth, b->depth},
                                {a->work, b->work},
                                {a->subtrack, b->subtrack}};
    for (size_t i = 0; i < PT_COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static bool add_levels(struct pt_frame_tracks *tracks, const struct pt_summary *summary, bool all)
{
    pt_u32s counters = {0};
    tracks->rates = pt_rates_new(summary);
    bool ok = tracks->rates && pt_telling_counters(summary, all, &counters) &&
              PT_APPEND(tracks, (struct pt_frame_track){.kind = PT_TRACK_UTILISATION});
    PT_EACH (counter, &counters)
        ok =
            ok && PT_APPEND(tracks, (struct pt_frame_track){PT_TRACK_COUNTER, .counter = *counter});
    PT_VEC_FREE(&counters);
    return ok;
}

bool pt_frame_tracks_build(struct pt_frame_tracks *tracks, const struct pt_summary *summary,
                           bool all)
{
    bool ok = true;
    *tracks = (struct pt_frame_tracks){0};
    for (enum pt_item_kind kind = PT_ITEM_STAGE; kind <= PT_ITEM_SUBMIT; kind++)
        for (uint32_t i = 0; ok && i < pt_item_count(summary, kind); i++)
            if (kind != PT_ITEM_GROUP || !pt_group_is_trivial(summary, &summary->groups.items[i]))
                ok = place(tracks, summary, (struct pt_item){kind, i});
    if (ok && tracks->count) {
        qsort(tracks->items, tracks->count, sizeof *tracks->items, by_row);
        ok = add_levels(tracks, summary, all);
    }
    if (!ok)
        pt_frame_tracks_free(tracks);
    return ok;
}

void pt_frame_tracks_free(struct pt_frame_tracks *tracks)
{
    PT_EACH (track, tracks)
        PT_VEC_FREE(&track->events);
    free(tracks->items);
    pt_rates_free(tracks->rates);
    *tracks = (struct pt_frame_tracks){0};
}

struct pt_track_place pt_frame_tracks_locate(const struct pt_frame_tracks *tracks,
                                             const struct pt_summary *summary, struct pt_item item)
{
    if (item.kind == PT_ITEM_FOLD)
        item = (struct pt_item){PT_ITEM_STAGE, (uint32_t)pt_item_group(summary, item)->first_stage};
    double end_ns = pt_item_span(summary, item).end_ns;
    PT_EACH (track, tracks)
        for (size_t i = pt_subtrack_seek(&track->events, 0, end_ns);
             i < track->events.count && track->events.items[i].span.end_ns == end_ns; i++)
            if (pt_item_is(pt_track_item(track, i), item))
                return (struct pt_track_place){(int)(track - tracks->items), i};
    return (struct pt_track_place){-1, 0};
}

struct pt_line pt_say_frame_track(const struct pt_summary *summary,
                                  const struct pt_frame_track *track)
{
    static const char *const kinds[] = {[PT_WORK_RENDER] = "Render",
                                        [PT_WORK_COMPUTE] = "Compute",
                                        [PT_WORK_TRANSFER] = "Transfer",
                                        [PT_WORK_RAYS] = "Rays",
                                        [PT_WORK_OTHER] = "Other"};
    if (track->kind == PT_TRACK_COUNTER)
        return pt_line_of("%s", summary->counters.items[track->counter].counter->name);
    if (track->kind == PT_TRACK_UTILISATION)
        return pt_line_of("Utilisation");
    if (track->subtrack > 0 || track->depth > 0)
        return (struct pt_line){""};
    if (track->items == PT_ITEM_SUBMIT)
        return pt_line_of("Queue %u", track->queue);
    return pt_line_of(" %s", track->items == PT_ITEM_GROUP ? "Labels" : kinds[track->work]);
}
