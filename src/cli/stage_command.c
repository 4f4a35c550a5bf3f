#include "cli/stage_command.h"

#include "base/signals.h"
#include "cli/progress.h"
#include "tasks/experiments.h"

#include <string.h>

enum {
    NAME_WIDTH = 10,
    MOST_LISTED = 12,
};

static bool parse_number(const char *text, unsigned long *out)
{
    *out = strtoul(text, NULL, 10);
    return *text && !text[strspn(text, "0123456789")];
}

static bool is_named(const struct pt_stage *stage, const char *name, int looseness)
{
    if (looseness == 0)
        return strcmp(stage->name, name) == 0;
    return looseness == 1 ? strcasecmp(stage->name, name) == 0
                          : strcasestr(stage->name, name) != NULL;
}

static bool find_stage(struct pt_stage_request *request, const char *name, struct pt_error *err)
{
    const struct pt_summary *summary = request->summary;
    unsigned long id;
    if (parse_number(name, &id)) {
        request->stage = id < summary->stages.count ? &summary->stages.items[id] : NULL;
        return request->stage || PT_FAIL(err, "there is no stage %s; the ids run from 0 to %zu",
                                         name, summary->stages.count - 1);
    }
    size_t matches = 0, listed = 0;
    int looseness = -1;
    while (matches == 0 && ++looseness < 3)
        PT_EACH (stage, &summary->stages)
            if (is_named(stage, name, looseness) && matches++ == 0)
                request->stage = stage;
    if (matches == 1)
        return true;
    pt_error_set(err, "%s '%s'; give the id or the name of one:",
                 matches ? "several stages match" : "no stage matches", name);
    PT_EACH (stage, &summary->stages)
        if ((!matches || is_named(stage, name, looseness)) && listed++ < MOST_LISTED)
            pt_error_append(err, "\n  %td  %s", stage - summary->stages.items,
                            pt_cells_shorten(stage->name, 70, false).text);
    if (listed > MOST_LISTED)
        pt_error_append(err, "\n  and %zu more", listed - MOST_LISTED);
    return false;
}

static bool open_profile(struct pt_stage_request *request, const char *path, const char *device,
                         const char *stage, struct pt_error *err)
{
    request->session = pt_session_open_frame(path, err);
    if (!request->session || (device && !pt_session_use_device(request->session, device, err)))
        return false;
    if (request->relaunch)
        pt_session_allow_relaunch(request->session);
    request->summary = pt_summary_new(pt_session_profile(request->session));
    if (!request->summary)
        return PT_FAIL_MEMORY(err);
    if (request->summary->stages.count == 0)
        return PT_FAIL(err, "%s has no stages; if it is unfinished, try `passtime rerun`", path);
    return (!stage || find_stage(request, stage, err)) && pt_signals_start(err);
}

enum pt_exit pt_stage_command_run(const struct pt_command *command, int argc, char **argv,
                                  bool (*act)(struct pt_stage_request *, struct pt_error *))
{
    struct pt_stage_request request = {.output = pt_output_default()};
    const char *device = NULL, *stage = NULL;
    enum pt_exit status;
    for (int option;
         (option = getopt_long(argc, argv, command->letters, command->options, NULL)) != -1;) {
        unsigned long rounds;
        if (option == PT_OPTION_STAGE) {
            stage = optarg;
        } else if (option == 'd') {
            device = optarg;
        } else if (option == 'o') {
            request.folder = pt_cli_path(optarg);
        } else if (option == PT_OPTION_AGAIN) {
            request.again = true;
        } else if (option == PT_OPTION_RELAUNCH) {
            request.relaunch = true;
        } else if (option == PT_OPTION_FORCE) {
            request.replace = true;
        } else if (option == PT_OPTION_ROUNDS) {
            if (!parse_number(optarg, &rounds) || rounds < PT_FEWEST_ROUNDS ||
                rounds > PT_MOST_ROUNDS)
                return pt_cli_misuse(command, "--rounds takes a number from %d to %d, not '%s'",
                                     PT_FEWEST_ROUNDS, PT_MOST_ROUNDS, optarg);
            request.rounds = (uint32_t)rounds;
        } else if (option == PT_OPTION_FORMAT) {
            bool is_json = strcasecmp(optarg, "json") == 0;
            if (!is_json && strcasecmp(optarg, "text") != 0)
                return pt_cli_misuse(command, "--format takes text or json, not '%s'", optarg);
            request.output.report.format = is_json ? PT_FORMAT_JSON : PT_FORMAT_TEXT;
        } else if (!pt_output_option(command, option, argv, &request.output, &status)) {
            return status;
        }
    }
    if (argc - optind != 1)
        return pt_cli_misuse(command, "name one profile, such as vkcube.passtime");
    struct pt_error err;
    bool ok = open_profile(&request, argv[optind], device, stage, &err) && act(&request, &err) &&
              (fflush(stdout) == 0 || PT_FAIL_ERRNO(&err, "cannot write the report"));
    pt_summary_free(request.summary);
    pt_session_free(request.session);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}

bool pt_stage_command_await(const struct pt_stage_request *request, enum pt_task_id task,
                            struct pt_error *err)
{
    if (!pt_progress_follow(request->session, false))
        return PT_FAIL(err, "interrupted; the profile is as it was");
    const struct pt_task_status *status = &pt_session_profile(request->session)->tasks[task].status;
    return status->state == PT_TASK_DONE ||
           PT_FAIL(err, "%s failed: %s", pt_task_names[task], status->message);
}

static void print(void *context, const char *name, const char *text)
{
    const struct pt_report_options *options = context;
    int indent = *name ? NAME_WIDTH : 0, columns = PT_MAX(options->columns, 50);
    for (; *text; name = "") {
        const char *line = text;
        size_t bytes = pt_cells_wrap(line, columns - indent, options->ascii, &text);
        printf(
            "%-*s%s\n", indent, name,
            pt_cells_shorten(pt_line_of("%.*s", (int)bytes, line).text, INT16_MAX, options->ascii)
                .text);
    }
}

struct pt_line_sink pt_stage_command_printer(struct pt_stage_request *request)
{
    return (struct pt_line_sink){print, &request->output.report, request->output.report.ascii};
}

void pt_stage_command_heading(struct pt_stage_request *request, const struct pt_stage *stage)
{
    print(&request->output.report, "",
          pt_line_of("Stage %td: %s", stage - request->summary->stages.items, stage->name).text);
}
