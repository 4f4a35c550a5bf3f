/* A frame profile for a pull request. */
#include "report/explanation.h"
#include "report/figure.h"
#include "report/formats.h"
#include "report/frame_words.h"
#include "report/markdown.h"
#include "report/wording.h"

enum {
    USUAL_STAGES = 20,
};

static void note(void *out, const char *lead, const char *text)
{
    if (*text)
        pt_markdown_note(out, lead, text);
}

static void write_head(const struct pt_summary *summary, bool ascii, FILE *out)
{
    const struct pt_profile *profile = summary->profile;
    const struct pt_line_sink sink = {note, out, ascii};
    const char *mark = summary->sound ? "" : " UNSOUND";
    note(out, "Total",
         pt_line_of("%s%s", pt_say_figure(pt_figure_time(summary->total, ascii)).text, mark).text);
    note(out, "Active",
         pt_line_of("%s%s", pt_say_figure(pt_figure_time(summary->active, ascii)).text, mark).text);
    note(out, "App", pt_say_frame(profile).text);
    pt_say_frame_facts(summary, &sink);
    pt_say_frame_warnings(summary, &sink);
    PT_EACH (stage, &summary->stages)
        if (pt_profile_experiments(profile, stage->work))
            note(out, "Why",
                 pt_line_of("%.200s: %s", pt_cells_shorten(stage->name, 40, ascii).text,
                            pt_say_answer(summary, stage, ascii).text)
                     .text);
}

static bool write_stages(const struct pt_summary *summary, const struct pt_report_options *options,
                         FILE *out)
{
    const size_t count = summary->stages.count;
    const size_t shown = options->all ? count : PT_MIN(count, USUAL_STAGES);
    const struct pt_stage **stages = pt_stages_by_cost(summary);
    if (!stages)
        return false;
    if (count)
        fputs("\n| Id | Stage | Duration | Share |\n|--:|---|--:|--:|\n", out);
    for (size_t i = 0; i < shown; i++) {
        const struct pt_stage *stage = stages[i];
        fprintf(out, "| %td |%s", stage - summary->stages.items, stage->drift ? " **DRIFT**" : "");
        pt_markdown_cell(out, stage->name);
        fprintf(
            out, " %s | %s |\n",
            pt_say_figure(pt_figure_time(stage->duration, options->ascii)).text,
            pt_say_figure(pt_figure_share(stage->share, stage->share_margin, options->ascii)).text);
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
        fprintf(out, "%s|", head);
        pt_markdown_cell(out, of->counter->name);
        pt_markdown_cell(out, pt_say_frame_counter(of, options->ascii).text);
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
