/* A frame's timeline, as the view draws it, in a Perfetto trace. */
#include "analysis/rates.h"
#include "report/exports.h"
#include "report/pftrace.h"
#include "report/system.h"
#include "report/wording.h"

enum {
    RANK_FRAME,
    RANK_WARNINGS,
    RANK_FIRST_QUEUE,
    RANK_COUNTERS = RANK_FIRST_QUEUE + PT_MAX_QUEUES,
};

struct writer {
    struct pt_pftrace pftrace;
    const struct pt_summary *summary;
    uint64_t root;
    struct pt_span whole;
};

static bool is_timed(struct pt_span span)
{
    return !isnan(span.start_ns) && !isnan(span.end_ns);
}

static void slice(struct writer *writer, struct pt_pftrace_row *row, const char *name, bool drift,
                  struct pt_span span)
{
    pt_pftrace_slice(&writer->pftrace, row, drift ? pt_line_of("DRIFT %s", name).text : name,
                     pt_pftrace_time(span.start_ns), pt_pftrace_time(span.end_ns));
}

static void add_estimate(struct writer *writer, const char *name, struct pt_estimate estimate)
{
    pt_pftrace_number(&writer->pftrace, name, estimate.mean);
    pt_pftrace_number(&writer->pftrace, pt_line_of("%s_margin", name).text, estimate.margin);
}

static void write_frame(struct writer *writer)
{
    const struct pt_summary *summary = writer->summary;
    struct pt_pftrace *pftrace = &writer->pftrace;
    struct pt_pftrace_row row = {writer->root, "Frame", .rank = RANK_FRAME};
    pt_pftrace_text(pftrace, "gpu", summary->profile->gpu.model);
    pt_pftrace_text(pftrace, "driver", summary->profile->gpu.driver);
    pt_pftrace_text(pftrace, "machine", summary->profile->machine.name);
    pt_pftrace_text(pftrace, "samples", pt_say_samples(summary).text);
    pt_pftrace_text(pftrace, "method", pt_say_method(summary).text);
    pt_pftrace_flag(pftrace, "sound", summary->sound);
    add_estimate(writer, "total_ns", summary->total);
    add_estimate(writer, "active_ns", summary->active);
    PT_EACH (counter, &summary->counters) {
        struct pt_line id = pt_say_raw(counter->counter->id);
        add_estimate(writer, id.text, counter->value);
        pt_pftrace_text(
            pftrace,
            pt_line_of("%s_%s_because", id.text, counter->partial ? "partial" : "absent").text,
            counter->because);
    }
    slice(writer, &row, pt_say_frame(summary->profile).text, summary->drift, writer->whole);
    pt_pftrace_row_free(&row);
}

/* Each spans the frame, so that it shows wherever the viewer zooms. */
static void write_warnings(struct writer *writer)
{
    const struct pt_profile *profile = writer->summary->profile;
    struct pt_pftrace_row row = {writer->root, "Warnings", .rank = RANK_WARNINGS};
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        if (profile->tasks[task].status.state != PT_TASK_DONE)
            slice(writer, &row, pt_say_task(profile, task, false).text, false, writer->whole);
    PT_EACH (warning, &writer->summary->warnings)
        slice(writer, &row, *warning, false, writer->whole);
    pt_pftrace_row_free(&row);
}

static void write_stage(struct writer *writer, struct pt_pftrace_row *row,
                        const struct pt_stage *stage)
{
    const struct pt_summary *summary = writer->summary;
    struct pt_pftrace *pftrace = &writer->pftrace;
    pt_pftrace_number(pftrace, "id", (double)(stage - summary->stages.items));
    pt_pftrace_text(pftrace, "kind", pt_work_kind_names[stage->work->kind]);
    pt_pftrace_text(pftrace, "shape", stage->shape);
    pt_pftrace_number(pftrace, "draws", stage->work->draws);
    pt_pftrace_flag(pftrace, "drift", stage->drift);
    add_estimate(writer, "duration_ns", stage->duration);
    for (size_t i = 0; i < summary->counters.count; i++)
        add_estimate(writer, pt_say_raw(summary->counters.items[i].counter->id).text,
                     stage->counters[i]);
    slice(writer, row, stage->name, stage->drift, stage->span);
}

static void write_queue(struct writer *writer, uint32_t queue)
{
    const struct pt_summary *summary = writer->summary;
    struct pt_pftrace_row submits = {.name = "Submits", .rank = 0};
    PT_EACH (submit, &summary->submits) {
        if (submit->work->queue != queue)
            continue;
        if (!submits.parent)
            submits.parent =
                pt_pftrace_group(&writer->pftrace, writer->root, pt_line_of("Queue %u", queue).text,
                                 RANK_FIRST_QUEUE + queue);
        if (is_timed(submit->span))
            slice(writer, &submits, pt_line_of("submit %td", submit - summary->submits.items).text,
                  false, submit->span);
    }
    struct pt_pftrace_row labels = {submits.parent, "Labels", .rank = 1};
    PT_EACH (group, &summary->groups) {
        if (group->queue != queue || !is_timed(group->span))
            continue;
        pt_pftrace_number(&writer->pftrace, "stages", (double)group->stage_count);
        add_estimate(writer, "duration_ns", group->duration);
        slice(writer, &labels, group->name, group->drift, group->span);
    }
    struct pt_pftrace_row stages = {submits.parent, "Stages", .rank = 2};
    PT_EACH (stage, &summary->stages)
        if (stage->work->queue == queue && is_timed(stage->span))
            write_stage(writer, &stages, stage);
    pt_pftrace_row_free(&submits);
    pt_pftrace_row_free(&labels);
    pt_pftrace_row_free(&stages);
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The times at which a level can change, in order. */
static bool list_edges(const struct writer *writer, pt_doubles *edges)
{
    bool ok = PT_APPEND(edges, writer->whole.start_ns) && PT_APPEND(edges, writer->whole.end_ns);
    PT_EACH (stage, &writer->summary->stages)
        if (is_timed(stage->span))
            ok = ok && PT_APPEND(edges, stage->span.start_ns) &&
                 PT_APPEND(edges, stage->span.end_ns);
    if (ok)
        qsort(edges->items, edges->count, sizeof *edges->items, compare_times);
    return ok;
}

struct level_track {
    uint64_t uuid; /* 0 if the counter has no track */
    double scale, last;
};

/* A track cannot have a gap, and a zero would be invented, so a partial counter gets none. */
static struct level_track add_track(struct writer *writer, const struct pt_rates *rates,
                                    uint64_t group, size_t index)
{
    const struct pt_frame_counter *of = &writer->summary->counters.items[index];
    bool is_sum = of->counter->type == PT_COUNTER_SUM;
    if (of->partial || !pt_rates_any(rates, index))
        return (struct level_track){0};
    const char *per = is_sum ? "/µs" : "";
    uint64_t uuid =
        pt_pftrace_counter(&writer->pftrace, group, pt_line_of("%s%s", of->counter->name, per).text,
                           (uint32_t)index + 1, pt_line_of("%s%s", of->counter->units, per).text);
    return (struct level_track){uuid, is_sum ? 1000 : 1, NAN};
}

static void set_level(struct writer *writer, struct level_track *track, double time_ns,
                      double level)
{
    if (track->uuid && !isnan(level) && level != track->last)
        pt_pftrace_level(&writer->pftrace, track->uuid, pt_pftrace_time(time_ns),
                         level * track->scale);
    track->last = level;
}

static bool write_counters(struct writer *writer)
{
    const struct pt_summary *summary = writer->summary;
    const size_t count = summary->counters.count;
    struct pt_rates *rates = pt_rates_new(summary);
    struct level_track *tracks = calloc(count + 1, sizeof *tracks);
    double *levels = calloc(count + 1, sizeof *levels);
    pt_doubles edges = {0};
    bool ok = rates && tracks && levels && list_edges(writer, &edges);
    uint64_t group = pt_pftrace_group(&writer->pftrace, writer->root, "Counters", RANK_COUNTERS);
    for (size_t i = 0; ok && i < count; i++)
        tracks[i] = add_track(writer, rates, group, i);
    if (ok)
        tracks[count] = (struct level_track){
            pt_pftrace_counter(&writer->pftrace, group, "Utilisation", 0, "%"), 100, NAN};
    for (size_t edge = 1; ok && edge < edges.count; edge++) {
        struct pt_span stretch = {edges.items[edge - 1], edges.items[edge]};
        if (pt_pftrace_time(stretch.start_ns) == pt_pftrace_time(stretch.end_ns))
            continue;
        ok = pt_rates_slice(rates, stretch, 1, levels);
        levels[count] = round(pt_summary_utilisation(summary, stretch)); /* all of it, or none */
        for (size_t i = 0; i <= count; i++)
            set_level(writer, &tracks[i], stretch.start_ns, levels[i]);
    }
    for (size_t i = 0; ok && i <= count; i++)
        set_level(writer, &tracks[i], *PT_LAST(&edges), 0);
    pt_rates_free(rates);
    free(tracks);
    free(levels);
    PT_VEC_FREE(&edges);
    return ok;
}

static bool write_summary(const struct pt_summary *summary, FILE *out, struct pt_error *err)
{
    if (isnan(summary->total.mean))
        return PT_FAIL(err, "the profile has no times; `passtime report` says why, and `passtime "
                            "view` can rerun its Timing task");
    struct writer writer = {{.out = out}, summary, .whole = {0, summary->total.mean}};
    writer.root = pt_pftrace_group(
        &writer.pftrace, 0,
        pt_line_of("%s%s", summary->sound ? "" : "UNSOUND ", pt_say_frame(summary->profile).text)
            .text,
        0);
    write_frame(&writer);
    write_warnings(&writer);
    for (uint32_t queue = 0; queue < summary->queues; queue++)
        write_queue(&writer, queue);
    bool ok = write_counters(&writer);
    return pt_pftrace_finish(&writer.pftrace, err) && (ok || PT_FAIL_MEMORY(err));
}

bool pt_write_perfetto(const struct pt_profile *profile, FILE *out, struct pt_error *err)
{
    if (profile->settings.kind != PT_KIND_FRAME)
        return pt_write_tracks_pftrace(profile, out, err);
    struct pt_summary *summary = pt_summary_new(profile);
    bool ok = summary ? write_summary(summary, out, err) : PT_FAIL_MEMORY(err);
    pt_summary_free(summary);
    return ok;
}
