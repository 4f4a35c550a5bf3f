/* A frame profile for a pull request. */
#include "report/explanation.h"
#include "report/figure.h"
#include "report/formats.h"
#include "report/markdown.h"
#include "report/wording.h"

enum {
    USUAL_STAGES = 20,
};

static struct pt_line with_margin(struct pt_figure figure)
{
    return pt_line_of("%s%s%s", figure.value, *figure.margin ? " " : "", figure.margin);
}

static void note(FILE *out, const char *lead, const char *text)
{
    if (*text)
        pt_markdown_note(out, lead, text);
}

static void write_head(const struct pt_summary *summary, bool ascii, FILE *out)
{
    const struct pt_profile *profile = summary->profile;
    const char *mark = summary->sound ? "" : " UNSOUND";
    note(out, "Total",
         pt_line_of("%s%s", with_margin(pt_figure_time(summary->total, ascii)).text, mark).text);
    note(out, "Active",
         pt_line_of("%s%s", with_margin(pt_figure_time(summary->active, ascii)).text, mark).text);
    note(out, "App", pt_say_frame(profile).text);
    note(out, "Tag", profile->settings.tag);
    note(out, "Source", pt_say_source(summary).text);
    if (*profile->gpu.model)
        note(out, "GPU", pt_line_of("%s, %s", profile->gpu.model, profile->gpu.driver).text);
    note(out, "Method", pt_say_method(summary).text);
    note(out, "Samples", pt_say_samples(summary).text);
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        if (profile->tasks[task].status.state != PT_TASK_DONE)
            note(out, "!", pt_say_task(profile, task, false).text);
    PT_EACH (warning, &summary->warnings)
        note(out, "!", *warning);
    PT_EACH (stage, &summary->stages)
        if (pt_profile_experiments(profile, stage->work))
            note(out, "Why",
                 pt_line_of("%.200s: %s", pt_cells_shorten(stage->name, 40, ascii).text,
                            pt_say_answer(summary, stage, ascii).text)
                     .text);
}

static int by_cost(const void *left, const void *right)
{
    const struct pt_stage *a = *(const struct pt_stage *const *)left;
    const struct pt_stage *b = *(const struct pt_stage *const *)right;
    const double cost_a = fmax(a->duration.mean, -1), cost_b = fmax(b->duration.mean, -1);
    return cost_a != cost_b ? (cost_a < cost_b) - (cost_a > cost_b) : (a > b) - (a < b);
}

static bool write_stages(const struct pt_summary *summary, const struct pt_report_options *options,
                         FILE *out)
{
    const size_t count = summary->stages.count;
    const size_t shown = options->all ? count : PT_MIN(count, USUAL_STAGES);
    const struct pt_stage **stages = calloc(count + 1, sizeof(const struct pt_stage *));
    if (!stages)
        return false;
    for (size_t i = 0; i < count; i++)
        stages[i] = &summary->stages.items[i];
    qsort(stages, count, sizeof(const struct pt_stage *), by_cost);
    if (count)
        fputs("\n| Id | Stage | Duration | Share |\n|--:|---|--:|--:|\n", out);
    for (size_t i = 0; i < shown; i++) {
        const struct pt_stage *stage = stages[i];
        fprintf(out, "| %td |%s", stage - summary->stages.items, stage->drift ? " **DRIFT**" : "");
        pt_markdown_cell(out, stage->name);
        fprintf(
            out, " %s | %s |\n", with_margin(pt_figure_time(stage->duration, options->ascii)).text,
            with_margin(pt_figure_share(stage->share, stage->share_margin, options->ascii)).text);
    }
    if (shown < count)
        fprintf(out, "\n`--all` lists %zu more.\n", count - shown);
    free(stages);
    return true;
}

static void write_counters(const struct pt_summary *summary,
                           const struct pt_report_options *options, FILE *out)
{
    const char *head = "\n| Counter | Value |\n|---|--:|\n";
    PT_EACH (of, &summary->counters) {
        if (!options->all && !(of->value.mean > 0))
            continue;
        const struct pt_figure figure = pt_figure_count(of->value, options->ascii);
        struct pt_line value = pt_line_of("%s", figure.value);
        if (!isnan(of->value.mean))
            pt_line_add(&value, "%s", pt_say_percent(of->counter));
        if (of->value.margin != 0 && *figure.margin)
            pt_line_add(&value, " %s", figure.margin);
        if (*of->because)
            pt_line_add(&value, " (%s%s)", of->partial ? "partial: " : "", of->because);
        fprintf(out, "%s|", head);
        pt_markdown_cell(out, of->counter->name);
        pt_markdown_cell(out, value.text);
        fputc('\n', out);
        head = "";
    }
}

bool pt_report_markdown(const struct pt_summary *summary, const struct pt_report_options *options,
                        FILE *out)
{
    write_head(summary, options->ascii, out);
    if (!write_stages(summary, options, out))
        return false;
    write_counters(summary, options, out);
    return true;
}
