#include "cli/commands.h"
#include "cli/stage_command.h"
#include "report/causes.h"
#include "report/findings.h"
#include "report/json_values.h"
#include "tasks/experiments.h"

enum {
    MOST_OTHER_FINDINGS = 10 /* in text */
};

/* A frame without a render pass gives its costliest stage. */
static const struct pt_stage *costliest(const struct pt_summary *summary)
{
    const struct pt_stage *best = summary->stages.items;
    PT_EACH (stage, &summary->stages) {
        int gain = (stage->work->kind == PT_WORK_RENDER) - (best->work->kind == PT_WORK_RENDER);
        if (gain > 0 || (gain == 0 && stage->duration.mean > fmax(best->duration.mean, -1)))
            best = stage;
    }
    return best;
}

static bool experiment(struct pt_stage_request *request, struct pt_error *err)
{
    return pt_session_explain(request->session, request->stage->work,
                              request->asked->rounds ? request->asked->rounds : PT_DEFAULT_ROUNDS,
                              err) &&
           pt_stage_command_await(request, PT_TASK_EXPLAIN, err) &&
           pt_stage_command_refresh(request, err);
}

struct others {
    struct pt_stage_request *request;
    const struct pt_stage *stage, *headed;
    size_t count;
};

static void print_other(void *context, const struct pt_finding *finding)
{
    struct others *others = context;
    struct pt_line_sink printer = pt_stage_command_printer(others->request);
    if (others->count++ >= MOST_OTHER_FINDINGS)
        return;
    if (others->headed != others->stage) {
        putchar('\n');
        pt_stage_command_heading(others->request, others->stage);
    }
    others->headed = others->stage;
    printer.take(printer.context, "Finding", finding->text);
}

static void write_text(struct pt_stage_request *request, const char *note)
{
    const struct pt_summary *summary = request->summary;
    const char *blind = pt_findings_blind_because(summary);
    struct pt_line_sink printer = pt_stage_command_printer(request);
    struct others others = {.request = request};
    pt_stage_command_heading(request, request->stage);
    printer.take(printer.context, "", note);
    pt_say_explanation(summary, request->stage, &printer);
    if (blind)
        printer.take(printer.context, "Skipped",
                     pt_line_of("The checks of stores and loads, since %s.", blind).text);
    PT_EACH (stage, &summary->stages) {
        others.stage = stage;
        if (stage != request->stage)
            pt_findings_visit(summary, stage, print_other, &others);
    }
    if (others.count > MOST_OTHER_FINDINGS)
        printf("\n%zu more findings (--format json lists them)\n",
               others.count - MOST_OTHER_FINDINGS);
}

static bool write_json(const struct pt_stage_request *request, const char *note,
                       struct pt_error *err)
{
    const struct pt_summary *summary = request->summary;
    const struct pt_stage *stage = request->stage;
    const struct pt_causes causes = pt_causes_of(summary, stage);
    const char *blind = pt_findings_blind_because(summary);
    json_t *others = json_array();
    PT_EACH (other, &summary->stages) {
        json_t *findings = pt_json_findings(summary, other);
        if (other != stage && (!findings || json_array_size(findings)))
            others = pt_json_add(others, json_pack("{sI ss sO}", "id",
                                                   (json_int_t)(other - summary->stages.items),
                                                   "name", other->name, "findings", findings));
        json_decref(findings);
    }
    // clang-format off
    return pt_json_write(json_pack(
        "{ss sI ss sb so so so so so so so}",
        "kind", "explain",
        "id", (json_int_t)(stage - summary->stages.items),
        "name", stage->name,
        "drift", stage->drift,
        "note", pt_json_text(note),
        "experiments", pt_json_experiments(summary, stage),
        "overdraw", pt_json_number(causes.overdraw),
        "vertices_per_pixel", pt_json_number(causes.vertices_per_pixel),
        "findings", pt_json_findings(summary, stage),
        "unchecked_because", pt_json_text(blind ? blind : ""),
        "other_stages", others), stdout, err);
    // clang-format on
}

/* All that needs no device is printed even if the experiments fail. */
static bool explain(struct pt_stage_request *request, struct pt_error *err)
{
    if (!request->stage)
        request->stage = costliest(request->summary);
    const char *note = pt_say_untried(request->stage->work);
    bool saved = pt_profile_experiments(request->summary->profile, request->stage->work);
    bool ok = note || (saved && !request->asked->again && !request->asked->rounds) ||
              experiment(request, err);
    if (!note && saved && !(ok && (request->asked->again || request->asked->rounds)))
        note = ok ? "From the experiments that the profile holds; --again runs them afresh."
                  : "From the experiments that the profile holds, since no new ones could be run.";
    if (!note)
        note = ok ? "" : "The experiments failed, so the time is not split up.";
    if (request->output.report.format == PT_FORMAT_JSON)
        return write_json(request, note, err) && ok;
    write_text(request, note);
    fflush(stdout);
    return ok;
}

static enum pt_exit run(struct pt_request *request)
{
    return pt_stage_command_run(request, explain);
}

const struct pt_command pt_explain_command = {
    .name = "explain",
    .summary = "find out why a pass is slow, by running it with changes",
    .user = PT_FOR_EXPLAIN,
    .operands = PT_OPERANDS_PROFILE,
    .run = run,
    .usages = {"[OPTIONS] FILE"},
    .about = "Splits a render pass's time into pixel work, geometry work and the cost of its "
             "attachments, finds its costliest draws, and saves the answer in FILE. It also "
             "lists the frame's needless stores, clears and passes, which needs no device.",
    .examples = {"game.passtime --stage shadow"},
};
