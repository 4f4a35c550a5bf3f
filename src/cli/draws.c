#include "report/draws.h"

#include "cli/commands.h"
#include "cli/stage_command.h"
#include "report/json_values.h"
#include "tasks/experiments.h"

#include <strings.h>

static unsigned place_of(const char *word, const char *const *names, unsigned otherwise)
{
    for (unsigned i = 0; word && names[i]; i++)
        if (strcasecmp(word, names[i]) == 0)
            return i;
    return otherwise;
}

static bool is_listed(const struct pt_stage_request *request, const struct pt_stage *stage)
{
    return (!request->stage || stage == request->stage) && stage->work->kind == PT_WORK_RENDER &&
           stage->work->draws > 0;
}

/* The profile's works stay where they are, but the summary is stale afterwards. */
static bool measure_pass(struct pt_stage_request *request, const struct pt_work *pass,
                         struct pt_error *err)
{
    const struct pt_request *asked = request->asked;
    const struct pt_profile *profile = pt_session_profile(request->session);
    if ((asked->again || !pt_profile_draws(profile, pass)) &&
        !(pt_session_count_draws(request->session, pass, err) &&
          pt_stage_command_await(request, PT_TASK_DRAWS, err)))
        return false;
    const struct pt_experiments *saved = pt_profile_experiments(profile, pass);
    if (!(asked->times || asked->rounds) ||
        (saved && saved->of_each && !asked->again && !asked->rounds))
        return true;
    return pt_session_time_draws(request->session, pass,
                                 asked->rounds ? asked->rounds : PT_DEFAULT_ROUNDS, err) &&
           pt_stage_command_await(request, PT_TASK_EXPLAIN, err);
}

static void write_text(struct pt_stage_request *request, const struct pt_stage *stage,
                       const struct pt_draw_table *table)
{
    const struct pt_line_sink printer = pt_stage_command_printer(request);
    const int cells = PT_MIN(PT_MAX(request->output.report.columns, 80), 140);
    pt_stage_command_heading(request, stage);
    const struct pt_line answer = pt_say_answer(request->summary, stage, printer.ascii);
    printer.take(printer.context, "", answer.text);
    printer.take(printer.context, "", pt_say_draw_notes(table, answer.text).text);
    if (!table->count) {
        puts(table->list ? "Nothing matches." : "The draws were not counted.");
        return;
    }
    for (size_t i = 0; i <= table->count; i++) {
        const struct pt_draw_row row = pt_draw_table_row(table, i ? i - 1 : 0);
        const struct pt_line line = i ? pt_say_draw_row(table, &row, cells, printer.ascii)
                                      : pt_say_draw_headings(table, cells, printer.ascii);
        size_t length = strlen(line.text);
        while (length && line.text[length - 1] == ' ')
            length--;
        printf("%.*s\n", (int)length, line.text);
    }
}

static bool write_all(struct pt_stage_request *request, struct pt_error *err)
{
    const struct pt_summary *summary = request->summary;
    const struct pt_request *asked = request->asked;
    const enum pt_format format = request->output.report.format;
    struct pt_draw_table table = {place_of(asked->roll_up, pt_draw_grouping_names, PT_EACH_DRAW),
                                  place_of(asked->sort, pt_draw_figure_names, PT_DRAW_NUMBER),
                                  .filter = asked->filter ? asked->filter : ""};
    json_t *stages = json_array();
    size_t listed = 0;
    bool ok = true;
    if (format == PT_FORMAT_CSV)
        pt_csv_draw_headings(stdout);
    PT_EACH (stage, &summary->stages) {
        if (!is_listed(request, stage) ||
            !(ok = ok && pt_draw_table_fill(&table, summary->profile, stage->work)))
            continue;
        if (format == PT_FORMAT_TEXT && listed++)
            putchar('\n');
        if (format == PT_FORMAT_TEXT)
            write_text(request, stage, &table);
        else if (format == PT_FORMAT_CSV)
            pt_csv_draws(summary, stage, &table, stdout);
        else
            stages = pt_json_add(stages, pt_json_draws(summary, stage, &table));
    }
    pt_draw_table_free(&table);
    if (ok && format == PT_FORMAT_JSON)
        return pt_json_write(json_pack("{ss ss so}", "kind", "draws", "by",
                                       pt_draw_grouping_names[table.grouping], "stages", stages),
                             stdout, err);
    json_decref(stages);
    if (ok && format == PT_FORMAT_TEXT && !listed)
        puts("The frame has no pass with draws.");
    return ok || PT_FAIL_MEMORY(err);
}

/* What the profile holds is printed even if the device fails. */
static bool list(struct pt_stage_request *request, struct pt_error *err)
{
    if (request->stage && !is_listed(request, request->stage))
        return PT_FAIL(err, "stage %td has no draws",
                       request->stage - request->summary->stages.items);
    bool measured = true;
    PT_EACH (stage, &request->summary->stages)
        measured =
            measured && (!is_listed(request, stage) || measure_pass(request, stage->work, err));
    const bool ok = pt_stage_command_refresh(request, err) && write_all(request, err);
    fflush(stdout);
    return ok && measured;
}

static enum pt_exit run(struct pt_request *request)
{
    return pt_stage_command_run(request, list);
}

const struct pt_command pt_draws_command = {
    .name = "draws",
    .summary = "list the draws of a profile's passes, with their counts and times",
    .user = PT_FOR_DRAWS,
    .operands = PT_OPERANDS_PROFILE,
    .run = run,
    .usages = {"[OPTIONS] FILE"},
    .about = "Counts the vertices, fragments and samples of each draw, and saves them in FILE. "
             "The counts are exact, also on a busy machine.",
    .examples = {"game.passtime --stage scene --sort fragments",
                 "game.passtime --stage scene --by pipeline --times"},
};
