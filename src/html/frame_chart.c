#include "html/frame_chart.h"

#include "report/frame_tracks.h"
#include "report/frame_words.h"

const char *pt_chart_work_style(enum pt_work_kind kind)
{
    return kind == PT_WORK_RENDER    ? "render"
           : kind == PT_WORK_COMPUTE ? "compute"
           : kind == PT_WORK_SUBMIT  ? "submit"
                                     : "other";
}

double pt_chart_frame_end_ns(const struct pt_summary *summary)
{
    double end_ns = 0;
    PT_EACH (stage, &summary->stages)
        end_ns = fmax(end_ns, stage->span.end_ns);
    PT_EACH (submit, &summary->submits)
        end_ns = fmax(end_ns, submit->span.end_ns);
    return end_ns;
}

static struct pt_line target_of(size_t row)
{
    return pt_line_of("stage-%zu", row);
}

static void add_events(struct pt_chart *chart, const struct pt_summary *summary,
                       const struct pt_frame_track *track, const size_t *rows)
{
    for (size_t i = 0; i < track->events.count; i++) {
        const struct pt_item item = pt_track_item(track, i);
        const bool drifts = pt_item_drifts(summary, item);
        struct pt_line note = {""}, target = {""};
        if (item.kind != PT_ITEM_SUBMIT)
            note = pt_say_figure(pt_figure_time(pt_item_value(summary, item), false));
        pt_line_add(&note, "%s", drifts ? " DRIFT" : "");
        if (item.kind == PT_ITEM_STAGE)
            target = target_of(rows ? rows[item.index] : item.index);
        pt_chart_add_mark(chart, &(struct pt_chart_mark){pt_item_span(summary, item),
                                                         pt_item_title(summary, item).text,
                                                         note.text,
                                                         target.text,
                                                         drifts,
                                                         {1},
                                                         1});
    }
}

/* A count is spread over the stage's duration. NaN if the stage lacks either. */
static double level_of(const struct pt_summary *summary, const struct pt_stage *stage,
                       size_t counter)
{
    if (!(stage->duration.mean > 0))
        return NAN;
    return stage->counters[counter].mean /
           (summary->counters.items[counter].counter->type == PT_COUNTER_SUM ? stage->duration.mean
                                                                             : 1);
}

static void add_counter(struct pt_chart *chart, const struct pt_summary *summary, size_t counter)
{
    const char *sign = pt_say_percent(summary->counters.items[counter].counter);
    double peak = 0;
    PT_EACH (stage, &summary->stages)
        peak = fmax(peak, level_of(summary, stage, counter));
    PT_EACH (stage, &summary->stages) {
        const double share = level_of(summary, stage, counter) / peak;
        if (share > 0)
            pt_chart_add_mark(chart,
                              &(struct pt_chart_mark){
                                  {stage->span.end_ns - stage->duration.mean, stage->span.end_ns},
                                  stage->name,
                                  pt_say_count(stage->counters[counter], sign, false).text,
                                  target_of((size_t)(stage - summary->stages.items)).text,
                                  false,
                                  {share, share},
                                  2});
    }
}

void pt_chart_add_frame(struct pt_chart *chart, const struct pt_summary *summary,
                        const size_t *rows)
{
    struct pt_frame_tracks tracks;
    chart->page->out_of_memory |= !pt_frame_tracks_build(&tracks, summary, false);
    PT_EACH (track, &tracks) {
        const struct pt_line name = pt_say_frame_track(summary, track);
        if (track->kind == PT_TRACK_EVENTS) {
            pt_chart_add_row(
                chart, (struct pt_chart_row){PT_CHART_EVENTS, name.text,
                                             .styles = track->items == PT_ITEM_GROUP
                                                           ? "group"
                                                           : pt_chart_work_style(track->work)});
            add_events(chart, summary, track, rows);
        } else if (!rows && track->kind == PT_TRACK_COUNTER) {
            pt_chart_add_row(chart,
                             (struct pt_chart_row){PT_CHART_LEVELS, name.text, .styles = "accent"});
            add_counter(chart, summary, track->counter);
        } else if (!rows) {
            pt_chart_add_row(chart,
                             (struct pt_chart_row){PT_CHART_LEVELS, name.text, .styles = "good"});
            PT_EACH (busy, &summary->busy)
                pt_chart_add_mark(chart, &(struct pt_chart_mark){busy->span, "A stage runs",
                                                                 .values = {1, 1}, 2});
        }
    }
    pt_frame_tracks_free(&tracks);
}
