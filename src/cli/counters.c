#include "cli/commands.h"
#include "cli/stage_command.h"
#include "report/formats.h"
#include "report/frame_words.h"

static struct pt_frame_counter counter_at(const struct pt_stage_request *request, size_t index)
{
    return request->stage ? pt_stage_counter(request->summary, request->stage, index)
                          : request->summary->counters.items[index];
}

static const char *caveat_of(const struct pt_stage_request *request)
{
    const struct pt_pass_loops *pass =
        request->stage ? pt_profile_pass_loops(request->summary->profile, request->stage->work)
                       : NULL;
    return pass ? pass->caveat : "";
}

static void write_text(struct pt_stage_request *request)
{
    const struct pt_summary *summary = request->summary;
    const struct pt_line_sink printer = pt_stage_command_printer(request);
    if (request->stage)
        pt_stage_command_heading(request, request->stage);
    printer.take(printer.context, "", caveat_of(request));
    int id_width = 0;
    PT_EACH (of, &summary->counters)
        id_width = PT_MAX(id_width, pt_cells_width(of->counter->id, printer.ascii));
    for (size_t i = 0; i < summary->counters.count; i++) {
        const struct pt_frame_counter of = counter_at(request, i);
        const struct pt_line line = pt_line_of("%-*s  %s", id_width, of.counter->id,
                                               pt_say_counter_fully(&of, printer.ascii).text);
        puts(pt_cells_shorten(line.text, sizeof line.text, printer.ascii).text);
    }
}

static bool write_json(const struct pt_stage_request *request, struct pt_error *err)
{
    const struct pt_summary *summary = request->summary;
    const struct pt_stage *stage = request->stage;
    json_t *counters = json_array();
    for (size_t i = 0; i < summary->counters.count; i++) {
        const struct pt_frame_counter of = counter_at(request, i);
        counters = pt_json_add(counters, pt_json_counter(&of));
    }
    // clang-format off
    return pt_json_write(json_pack(
        "{ss so so so so}",
        "kind", "counters",
        "id", stage ? json_integer(stage - summary->stages.items) : json_null(),
        "name", pt_json_text(stage ? stage->name : ""),
        "note", pt_json_text(caveat_of(request)),
        "counters", counters), stdout, err);
    // clang-format on
}

/* What the profile holds is printed even if the device fails. */
static bool list(struct pt_stage_request *request, struct pt_error *err)
{
    const struct pt_profile *profile = request->summary->profile;
    const struct pt_work *pass = request->stage ? request->stage->work : NULL;
    if (request->asked->again && !pass)
        return PT_FAIL(err, "--again needs --stage; `passtime rerun` measures the frame again");
    const bool is_due =
        pass && (request->asked->again || (pt_profile_has_sampled_counters(profile) &&
                                           !pt_profile_pass_loops(profile, pass)));
    const bool measured = !is_due || (pt_session_sample_pass(request->session, pass, err) &&
                                      pt_stage_command_await(request, PT_TASK_HARDWARE, err));
    if (!pt_stage_command_refresh(request, err))
        return false;
    if (request->output.report.format == PT_FORMAT_JSON)
        return write_json(request, err) && measured;
    write_text(request);
    fflush(stdout);
    return measured;
}

static enum pt_exit run(struct pt_request *request)
{
    return pt_stage_command_run(request, list);
}

const struct pt_command pt_counters_command = {
    .name = "counters",
    .summary = "list the counters of a frame or of one pass, by their ids",
    .user = PT_FOR_COUNTERS,
    .operands = PT_OPERANDS_PROFILE,
    .run = run,
    .usages = {"[OPTIONS] FILE"},
    .about = "A phone's driver counts only for the whole frame. With --stage, that pass then loops "
             "alone, and its counters are saved in FILE.",
    .examples = {"game.passtime", "game.passtime --stage shadow"},
};
