/* The page of a frame. */
#include "analysis/histogram.h"
#include "html/frame_chart.h"
#include "html/kinds.h"
#include "report/findings.h"
#include "report/flow.h"
#include "report/frame_words.h"
#include "report/picture_words.h"

enum {
    DETAILED_STAGES = 500, /* the costliest; the rest have only a row */
    OPEN_FINDINGS = 5,
    BINS = 40,
};

static struct pt_line id_of(const struct pt_summary *summary, const struct pt_stage *stage)
{
    return pt_line_of("%td", stage - summary->stages.items);
}

static void write_tile(struct pt_html *page, const char *name, struct pt_estimate time, bool sound)
{
    PT_HTML(page, "<p class=\"tile\"><b>$</b>", name);
    pt_html_figure(page, pt_figure_time(time, false));
    pt_html_put(page, sound ? "</p>" : " <mark>UNSOUND</mark></p>");
}

static void write_head(struct pt_html *page, const struct pt_summary *summary)
{
    const struct pt_line_sink facts = pt_html_facts(page);
    const struct pt_replay *shot = pt_profile_screenshot(summary->profile);
    pt_html_put(page, "<section class=\"card hero\"><div><div class=\"tiles\">");
    write_tile(page, "Total", summary->total, summary->sound);
    write_tile(page, "Active", summary->active, summary->sound);
    pt_html_put(page, "</div>\n<dl>");
    pt_say_frame_facts(summary, &facts);
    pt_html_put(page, "</dl></div>\n");
    if (shot)
        pt_html_picture(page, &shot->rgb, shot->picture.width, shot->picture.height, "The frame");
    pt_html_put(page, "</section>\n");
    pt_say_frame_warnings(summary, &(struct pt_line_sink){pt_html_warning, page, false});
}

struct advice {
    struct pt_html *page;
    const struct pt_summary *summary;
    const struct pt_stage *stage;
    size_t count, findings;
};

static void add_advice(struct advice *advice, const char *lead, const char *text)
{
    if (!advice->count++)
        pt_html_put(advice->page, "<section class=\"card\"><h2>Answers and findings</h2>\n");
    PT_HTML(advice->page,
            "<p class=\"advice\"><b>$</b> <span><a href=\"#details-$\">$</a>: $</span></p>\n", lead,
            id_of(advice->summary, advice->stage).text, advice->stage->name, text);
}

static void add_finding(void *context, const struct pt_finding *finding)
{
    struct advice *advice = context;
    if (advice->findings++ == OPEN_FINDINGS)
        pt_html_put(advice->page, "<details><summary>More findings</summary>\n");
    add_advice(advice, "Finding", finding->text);
}

static void write_advice(struct pt_html *page, const struct pt_summary *summary,
                         const struct pt_stage *const *by_cost)
{
    struct advice advice = {page, summary, .count = 0};
    for (size_t i = 0; i < summary->stages.count; i++) {
        advice.stage = by_cost[i];
        if (pt_profile_experiments(summary->profile, advice.stage->work))
            add_advice(&advice, "Why", pt_say_answer(summary, advice.stage, false).text);
    }
    for (size_t i = 0; i < summary->stages.count; i++) {
        advice.stage = by_cost[i];
        pt_findings_visit(summary, advice.stage, add_finding, &advice);
    }
    pt_html_put(page, advice.findings > OPEN_FINDINGS ? "</details>" : "");
    pt_html_put(page, advice.count ? "</section>\n" : "");
}

static void write_timeline(struct pt_html *page, const struct pt_summary *summary)
{
    const double end_ns = pt_chart_frame_end_ns(summary);
    if (end_ns <= 0)
        return;
    pt_html_put(page, "<section class=\"card\"><h2>Timeline</h2>\n");
    struct pt_chart chart = pt_chart_begin(page, (struct pt_span){0, end_ns}, false);
    pt_chart_add_frame(&chart, summary, NULL);
    pt_chart_end(&chart);
    pt_html_put(page, "</section>\n");
}

static void write_thumbnail(struct pt_html *page, const struct pt_stage_picture *thumbnail)
{
    if (thumbnail && thumbnail->rgb.count)
        pt_html_image(page, &thumbnail->rgb, thumbnail->of.columns, thumbnail->of.rows,
                      pt_say_stage_image(&thumbnail->of).text);
}

static void write_row(struct pt_html *page, const struct pt_summary *summary,
                      const struct pt_stage *stage, bool detailed)
{
    const struct pt_line id = id_of(summary, stage);
    PT_HTML(page,
            "<tr id=\"stage-$\"><td class=\"number faint\" data-order=\"$\">$</td><td "
            "class=\"thumbnail\">",
            id.text, id.text, id.text);
    if (detailed) {
        write_thumbnail(page, pt_profile_first_thumbnail(summary->profile, stage->work));
        PT_HTML(page, "</td><td class=\"name\"><a href=\"#details-$\">$</a>", id.text, stage->name);
    } else {
        PT_HTML(page, "</td><td class=\"name\">$", stage->name);
    }
    PT_HTML(page, "<small class=\"wide\">$</small></td><td class=\"number\" data-order=\"$\">",
            pt_say_brief_flow(summary, stage, false).text,
            pt_line_of("%.0f", -fmax(stage->duration.mean, -1)).text);
    pt_html_put(page, stage->drift ? "<mark>DRIFT</mark> " : "");
    pt_html_figure(page, pt_figure_time(stage->duration, false));
    pt_html_put(page, "</td><td class=\"number\">");
    pt_html_figure(page, pt_figure_share(stage->share, stage->share_margin, false));
    pt_html_meter(page, stage->share, pt_chart_work_style(stage->work->kind));
    pt_html_put(page, "</td></tr>\n");
}

static void write_thumbnails(struct pt_html *page, const struct pt_profile *profile,
                             const struct pt_work *work)
{
    const struct pt_stage_picture *first = pt_profile_first_thumbnail(profile, work);
    pt_html_put(page, "<div class=\"thumbnails\">");
    for (uint32_t place = 0; first && place < first->of.places; place++) {
        const struct pt_stage_picture *thumbnail = pt_profile_thumbnail(profile, work, place);
        if (!thumbnail)
            break;
        pt_html_put(page, "<figure>");
        write_thumbnail(page, thumbnail);
        PT_HTML(page, "<figcaption>$<br>$</figcaption></figure>",
                pt_say_stage_image(&thumbnail->of).text,
                thumbnail->rgb.count ? pt_say_picture_scale(thumbnail).text
                                     : thumbnail->of.absent_because);
    }
    pt_html_put(page, "</div>\n");
}

static void write_histogram(struct pt_html *page, const struct pt_summary *summary,
                            const struct pt_stage *stage)
{
    const struct pt_histogram histogram = pt_histogram_of(summary, stage->samples_ns, BINS);
    if (!histogram.tallest)
        return;
    PT_HTML(page, "<h4>Samples: $</h4>", pt_say_samples(summary).text);
    fprintf(page->out,
            "<svg class=\"histogram\" aria-hidden=\"true\" viewBox=\"0 0 %d 36\" "
            "preserveAspectRatio=\"none\"><path d=\"",
            BINS);
    for (int bin = 0; bin < BINS; bin++)
        if (histogram.kept[bin])
            fprintf(page->out, "M%d.5 32v-%.0f", bin,
                    ceil(32.0 * (double)histogram.kept[bin] / (double)histogram.tallest));
    pt_html_put(page, "\"/><path class=\"dropped\" d=\"");
    for (int bin = 0; bin < BINS; bin++)
        if (histogram.dropped[bin])
            fprintf(page->out, "M%d.5 33v3", bin);
    PT_HTML(page, "\"/></svg><p class=\"ends\"><span>$</span><span>$</span></p>\n",
            pt_figure_rough_time(histogram.low_ns, false).value,
            pt_figure_rough_time(histogram.high_ns, false).value);
}

static void write_details(struct pt_html *page, const struct pt_summary *summary,
                          const struct pt_stage *stage)
{
    const struct pt_line_sink facts = pt_html_facts(page);
    PT_HTML(page, "<article id=\"details-$\"><h3>$</h3>\n", id_of(summary, stage).text,
            stage->name);
    write_thumbnails(page, summary->profile, stage->work);
    pt_html_put(page, stage->drift ? "<mark>DRIFT</mark><dl>" : "<dl>");
    pt_html_fact(page, "Duration", pt_say_figure(pt_figure_time(stage->duration, false)).text);
    pt_html_fact(page, "Share",
                 pt_say_figure(pt_figure_share(stage->share, stage->share_margin, false)).text);
    pt_say_explanation(summary, stage, &facts);
    pt_say_flow(summary, stage, &facts);
    pt_say_work(stage, &facts);
    pt_say_pipelines(summary->profile, stage->work, &facts);
    pt_html_put(page, "</dl>\n");
    write_histogram(page, summary, stage);
    pt_html_put(page, summary->counters.count ? "<h4>Counters</h4><table>" : "<table>");
    for (size_t i = 0; i < summary->counters.count; i++) {
        const struct pt_counter *counter = summary->counters.items[i].counter;
        PT_HTML(page, "<tr><td>$</td><td class=\"number\">$</td></tr>", counter->name,
                pt_say_count(stage->counters[i], pt_say_percent(counter), false).text);
    }
    pt_html_put(page, "</table></article>\n");
}

static void write_stages(struct pt_html *page, const struct pt_summary *summary,
                         const struct pt_stage *const *by_cost)
{
    if (!summary->stages.count)
        return;
    pt_html_put(
        page, "<section class=\"card\"><h2>Stages</h2><div class=\"scroll tall\">"
              "<table id=\"stages\"><thead><tr><th class=\"number\">Id</th><th></th><th>Stage</th>"
              "<th class=\"number\" aria-sort=\"descending\">Duration</th><th "
              "class=\"number\">Share</th></tr></thead><tbody>\n");
    for (size_t i = 0; i < summary->stages.count; i++)
        write_row(page, summary, by_cost[i], i < DETAILED_STAGES);
    pt_html_put(page, "</tbody></table></div></section>\n<aside id=\"details\" class=\"card\">\n");
    /* Without scripts, the last one shows until a link names another. */
    for (size_t i = PT_MIN(summary->stages.count, DETAILED_STAGES); i-- > 0;)
        write_details(page, summary, by_cost[i]);
    if (summary->stages.count > DETAILED_STAGES)
        fprintf(page->out, "<p class=\"faint\">Only the %d costliest stages have details here.</p>",
                DETAILED_STAGES);
    pt_html_put(page, "</aside>\n");
}

static void write_counters(struct pt_html *page, const struct pt_summary *summary)
{
    if (!summary->counters.count)
        return;
    pt_html_put(
        page,
        "<section class=\"card\"><h2>Counters of the frame</h2><table id=\"counters\"><tbody>\n");
    PT_EACH (of, &summary->counters)
        PT_HTML(page,
                "<tr><td class=\"name\">$<small class=\"wide\">$</small></td><td "
                "class=\"value\">$<small>$</small></td></tr>\n",
                of->counter->name, of->counter->description, pt_say_frame_counter(of, false).text,
                *pt_say_percent(of->counter) || isnan(of->value.mean) ? "" : of->counter->units);
    pt_html_put(page, "</tbody></table></section>\n");
}

bool pt_html_frame(const struct pt_profile *profile, FILE *out, struct pt_error *err)
{
    struct pt_summary *summary = pt_summary_new(profile);
    const struct pt_stage **by_cost = summary ? pt_stages_by_cost(summary) : NULL;
    struct pt_html page = pt_html_begin(out, "frame profile", pt_say_frame(profile).text);
    page.out_of_memory = !by_cost;
    if (by_cost) {
        write_head(&page, summary);
        write_advice(&page, summary, by_cost);
        write_timeline(&page, summary);
        pt_html_put(&page, "<div class=\"split\">");
        write_stages(&page, summary, by_cost);
        write_counters(&page, summary);
        pt_html_put(&page, "</div>\n");
    }
    free(by_cost);
    pt_summary_free(summary);
    return pt_html_end(&page, PT_SCOPE_FRAME, err);
}
