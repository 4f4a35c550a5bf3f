/* All that is known of the selected event or counter. */
#include "analysis/histogram.h"
#include "base/text.h"
#include "report/figure.h"
#include "report/findings.h"
#include "report/flow.h"
#include "report/frame_words.h"
#include "tui/frame/frame.h"

static void write_line(void *page, const char *name, const char *text)
{
    if (*name)
        pt_page_field(page, name, "%s", text);
    else
        pt_page_text(page, 0, PT_STRONG, text);
}

static struct pt_line_sink page_sink(struct pt_page *page)
{
    return (struct pt_line_sink){write_line, page, pt_theme.ascii};
}

static void write_duration(struct pt_page *page, struct pt_estimate duration, double share,
                           double share_margin, bool drift)
{
    struct pt_figure figure = pt_figure_time(duration, pt_theme.ascii);
    if (drift)
        pt_page_text(page, 0, PT_BAD, "DRIFT: the app's time may differ.");
    if (isnan(duration.mean))
        pt_page_field(page, "Duration", "n/a (not timed)");
    else
        pt_page_field(page, "Duration", "%s %s", figure.value, figure.margin);
    figure = pt_figure_share(share, share_margin, pt_theme.ascii);
    if (!isnan(share))
        pt_page_field(page, "Share", "%s %s of Total", figure.value, figure.margin);
}

/* A span has no margin, so it gets the few digits of a time whose margin is unknown. */
static void write_span(struct pt_page *page, struct pt_span span)
{
    struct pt_estimate length = {span.end_ns - span.start_ns, NAN}, start = {span.start_ns, NAN};
    if (!isnan(span.end_ns))
        pt_page_field(page, "Span", "about %s, from %s",
                      pt_figure_time(length, pt_theme.ascii).value,
                      pt_figure_time(start, pt_theme.ascii).value);
}

static void write_histogram(struct pt_page *page, const struct pt_summary *summary,
                            const struct pt_stage *stage)
{
    enum {
        ROWS = 2
    };
    int bins = pt_clamp(page->area.width - 1, 1, 40);
    struct pt_histogram histogram = pt_histogram_of(summary, stage->samples_ns, (size_t)bins);
    if (isnan(histogram.low_ns))
        return;
    size_t dropped = summary->samples.count - summary->kept;
    pt_page_print(page, PT_ACCENT, "Samples: %zu kept, %zu dropped%s", summary->kept, dropped,
                  dropped ? " (x)" : "");
    for (int level = ROWS - 1; level >= 0; level--) {
        struct pt_rect row = pt_page_row(page);
        for (int x = 0; histogram.tallest && x < bins; x++) {
            int eighths =
                (int)ceil(8.0 * ROWS * (double)histogram.kept[x] / (double)histogram.tallest);
            pt_draw_text(row, x, 0, PT_ACCENT,
                         pt_theme.signs->heights[pt_clamp(eighths - 8 * level, 0, 8)]);
        }
    }
    struct pt_rect axis = pt_page_row(page), labels = pt_page_row(page);
    for (int x = 0; x < bins; x++)
        pt_draw_text(axis, x, 0, histogram.dropped[x] ? PT_BAD : PT_FAINT,
                     histogram.dropped[x] ? "x" : pt_theme.signs->across);
    pt_draw_text(labels, 0, 0, PT_FAINT,
                 pt_figure_rough_time(histogram.low_ns, pt_theme.ascii).value);
    pt_draw_right(labels, bins, 0, PT_FAINT,
                  pt_figure_rough_time(histogram.high_ns, pt_theme.ascii).value);
}

static void write_stage_counters(struct pt_page *page, const struct pt_frame_screen *frame,
                                 const struct pt_stage *stage)
{
    const struct pt_summary *summary = frame->summary;
    if (summary->counters.count)
        pt_page_text(page, 0, PT_ACCENT, "Counters");
    if (pt_profile_has_sampled_counters(summary->profile) && !stage->unsampled &&
        stage->work->kind == PT_WORK_RENDER && stage->work->draws)
        pt_page_print(page, PT_FAINT, "%s measures the GPU's own counters for this pass.",
                      pt_ui_key(frame->ui, PT_ACT_SAMPLE_PASS).text);
    for (size_t i = 0; i < summary->counters.count; i++) {
        if (summary->counters.items[i].counter->sampling && !stage->unsampled)
            continue;
        struct pt_rect row = pt_page_row(page);
        if (!row.height)
            continue;
        const struct pt_line value = pt_say_count(stage->counters[i], "", pt_theme.ascii);
        pt_draw_name(pt_rect_row(row, 0, 0, row.width - pt_width(value.text) - 1), 0, 0, PT_FAINT,
                     summary->counters.items[i].counter->name);
        pt_draw_right(row, row.width, 0, PT_PLAIN, value.text);
    }
}

static void write_counter(struct pt_page *page, const struct pt_frame_counter *of)
{
    struct pt_figure figure = pt_figure_count(of->value, pt_theme.ascii);
    page->name_width = 7;
    pt_page_field(page, "Name", "%s", of->counter->name);
    pt_page_field(page, "Value", "%s %s", figure.value, figure.margin);
    if (*of->because)
        pt_page_print(page, PT_STRONG, "%s: %s.", isnan(of->value.mean) ? "Absent" : "Partial",
                      of->because);
    pt_page_field(page, "Type", "%s", of->counter->type == PT_COUNTER_SUM ? "sum" : "average");
    pt_page_field(page, "Units", "%s", of->counter->units);
    pt_page_text(page, 0, PT_FAINT, "Description");
    pt_page_text(page, 0, PT_PLAIN, of->counter->description);
}

void pt_frame_write_details(struct pt_page *page, const void *context)
{
    const struct pt_frame_screen *frame = context;
    const struct pt_summary *summary = frame->summary;
    struct pt_item item = frame->tab == PT_TAB_STAGES ? frame->timeline.selected : frame->counter;
    if (item.kind == PT_ITEM_COUNTER)
        write_counter(page, &summary->counters.items[item.index]);
    else if (item.kind)
        pt_page_text(page, 0, PT_STRONG, pt_item_title(summary, item).text);

    if (item.kind == PT_ITEM_STAGE) {
        const struct pt_stage *stage = &summary->stages.items[item.index];
        struct pt_line_sink sink = page_sink(page);
        bool explained = pt_profile_experiments(summary->profile, stage->work);
        pt_write_thumbnail(page, frame, stage);
        write_duration(page, stage->duration, stage->share, stage->share_margin, stage->drift);
        if (explained)
            pt_say_explanation(summary, stage, &sink);
        pt_say_flow(summary, stage, &sink);
        pt_say_work(stage, &sink);
        write_span(page, stage->span);
        pt_page_field(page, "Queue", "%u, submit %zu", stage->work->queue, stage->submit);
        write_histogram(page, summary, stage);
        write_stage_counters(page, frame, stage);
        if (!explained)
            pt_say_explanation(summary, stage, &sink);
        pt_say_pipelines(summary->profile, stage->work, &sink);
    } else if (pt_item_group(summary, item)) {
        const struct pt_group *group = pt_item_group(summary, item);
        write_duration(page, group->duration, group->share, group->share_margin, group->drift);
        pt_page_field(page, "Group", "the sum of %zu stage%s", group->stage_count,
                      pt_plural(group->stage_count));
        if (item.kind == PT_ITEM_FOLD)
            pt_page_field(page, "Stages", "%zu to %zu; %s lists them", group->first_stage,
                          group->last_stage, pt_ui_key(frame->ui, PT_ACT_UNFOLD).text);
        write_span(page, group->span);
        pt_page_field(page, "Queue", "%u", group->queue);
    } else if (item.kind == PT_ITEM_SUBMIT) {
        const struct pt_submit *submit = &summary->submits.items[item.index];
        write_span(page, submit->span);
        pt_page_field(page, "Queue", "%u", submit->work->queue);
        pt_page_field(page, "Segment", "%u of %u", submit->work->segment + 1, summary->segments);
    }
}

void pt_frame_write_pass_counters(struct pt_page *page, const void *context)
{
    const struct pt_frame_screen *frame = context;
    const struct pt_summary *summary = frame->summary;
    const struct pt_stage *stage = &summary->stages.items[frame->requests[PT_TASK_HARDWARE].stage];
    const struct pt_pass_loops *pass = pt_profile_pass_loops(summary->profile, stage->work);
    pt_page_text(page, 0, PT_ACCENT, stage->name);
    if (pass && *pass->caveat)
        pt_page_text(page, 0, PT_STRONG, pass->caveat);
    for (size_t i = 0; i < summary->counters.count; i++) {
        const struct pt_frame_counter of = pt_stage_counter(summary, stage, i);
        if (of.counter->sampling)
            pt_page_text(page, 0, PT_PLAIN, pt_say_counter_fully(&of, pt_theme.ascii).text);
    }
}

void pt_frame_write_explanation(struct pt_page *page, const void *context)
{
    const struct pt_frame_screen *frame = context;
    const struct pt_stage *stage =
        &frame->summary->stages.items[frame->requests[PT_TASK_EXPLAIN].stage];
    const char *blind = pt_findings_blind_because(frame->summary);
    struct pt_line_sink sink = page_sink(page);
    pt_page_text(page, 0, PT_ACCENT, stage->name);
    if (*frame->explain_outcome.message)
        pt_page_text(page, 0, PT_PLAIN, frame->explain_outcome.message);
    pt_say_explanation(frame->summary, stage, &sink);
    if (blind)
        pt_page_field(page, "Skipped", "The checks of load and store operations, because %s.",
                      blind);
}
