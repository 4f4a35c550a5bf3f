#include "cli/commands.h"
#include "cli/shader_details.h"
#include "report/json_values.h"

static bool is_listed(const struct pt_stage_request *request, const struct pt_stage *stage)
{
    return request->stage ? stage == request->stage : stage->work->pipelines.count > 0;
}

static void write_text(struct pt_stage_request *request)
{
    struct pt_line_sink printer = pt_stage_command_printer(request);
    size_t listed = 0;
    PT_EACH (stage, &request->summary->stages) {
        if (!is_listed(request, stage))
            continue;
        if (listed++)
            putchar('\n');
        pt_stage_command_heading(request, stage);
        pt_say_pipelines(request->summary->profile, stage->work, &printer);
    }
    if (request->stage ? request->stage->work->pipelines.count == 0 : listed == 0)
        puts("No pipelines are listed.");
}

static bool write_json(const struct pt_shader_details *details, struct pt_error *err)
{
    const struct pt_stage_request *request = details->request;
    const struct pt_summary *summary = request->summary;
    json_t *stages = json_array();
    PT_EACH (stage, &summary->stages)
        if (is_listed(request, stage))
            stages = pt_json_add(
                stages, json_pack("{sI ss so}", "id", (json_int_t)(stage - summary->stages.items),
                                  "name", stage->name, "pipelines",
                                  pt_shader_details_add(
                                      details, pt_json_pipelines(summary->profile, stage->work))));
    return pt_json_write(json_pack("{ss so}", "kind", "shaders", "stages", stages), stdout, err);
}

static bool save(const struct pt_stage_request *request, struct pt_error *err)
{
    if (!pt_session_save_shaders(request->session, request->stage ? request->stage->work : NULL,
                                 request->asked->path.text, request->asked->replace, err) ||
        !pt_stage_command_await(request, PT_TASK_SHADERS, err))
        return false;
    pt_cli_say("saved the shaders in %s",
               pt_session_profile(request->session)->tasks[PT_TASK_SHADERS].status.message);
    return true;
}

static bool list(struct pt_stage_request *request, struct pt_error *err)
{
    const bool in_detail = pt_shader_details_are_asked(request->asked);
    struct pt_shader_details details = {.request = request};
    bool ok = !in_detail || pt_shader_details_fetch(&details, err);
    if (ok && request->output.report.format == PT_FORMAT_JSON)
        ok = write_json(&details, err);
    else if (ok && in_detail)
        ok = pt_shader_details_print(&details, err);
    else if (ok)
        write_text(request);
    PT_VEC_FREE(&details.uses);
    fflush(stdout);
    return ok && (!*request->asked->path.text || save(request, err));
}

static enum pt_exit run(struct pt_request *request)
{
    if (request->shader && !pt_shader_details_are_asked(request))
        return pt_cli_misuse(&pt_shaders_command,
                             "--shader goes with --source, --statistics or --assembly");
    return pt_stage_command_run(request, list);
}

const struct pt_command pt_shaders_command = {
    .name = "shaders",
    .summary = "list a profile's shaders, print their code, or save them as SPIR-V",
    .user = PT_FOR_SHADERS,
    .operands = PT_OPERANDS_PROFILE,
    .run = run,
    .usages = {"[OPTIONS] FILE"},
    .about = "Lists the pipelines of each stage, with the ids of their shaders. `passtime diff "
             "--replace-shader` takes such an id. --source, --statistics and --assembly need the "
             "device.",
    .examples = {"game.passtime --stage water -o shaders",
                 "game.passtime --shader 3fa2 --source --statistics"},
};
