#include "cli/stage_command.h"

#include "cli/open.h"
#include "cli/progress.h"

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
    return looseness == 1
               ? strcasecmp(pt_cells_typed(stage->name).text, pt_cells_typed(name).text) == 0
               : pt_cells_have(stage->name, name);
}

bool pt_stage_command_find(struct pt_stage_request *request, const char *name, struct pt_error *err)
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

static bool open_profile(struct pt_stage_request *request, struct pt_error *err)
{
    const char *path = *request->asked->operands, *stage = request->asked->stage;
    request->session = pt_cli_prepare(pt_session_open_frame(path, err), request->asked, err);
    if (!request->session)
        return false;
    request->summary = pt_summary_new(pt_session_profile(request->session));
    if (!request->summary)
        return PT_FAIL_MEMORY(err);
    if (request->summary->stages.count == 0)
        return PT_FAIL(err, "%s has no stages; if it is unfinished, try `passtime rerun`", path);
    return !stage || pt_stage_command_find(request, stage, err);
}

enum pt_exit pt_stage_command_run(const struct pt_request *asked,
                                  bool (*act)(struct pt_stage_request *, struct pt_error *))
{
    struct pt_stage_request request = {.output = pt_output_of(asked), .asked = asked};
    struct pt_error err;
    bool ok = open_profile(&request, &err) && act(&request, &err) &&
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

bool pt_stage_command_refresh(struct pt_stage_request *request, struct pt_error *err)
{
    struct pt_summary *summary = pt_summary_new(pt_session_profile(request->session));
    if (!summary)
        return PT_FAIL_MEMORY(err);
    if (request->stage)
        request->stage = &summary->stages.items[request->stage - request->summary->stages.items];
    pt_summary_free(request->summary);
    request->summary = summary;
    return true;
}

static void print(void *context, const char *name, const char *text)
{
    const struct pt_report_options *options = context;
    int indent = *name ? NAME_WIDTH : 0, columns = PT_MAX(options->columns, 50);
    for (; *text; name = "")
        printf("%-*s%s\n", indent, name,
               pt_cells_take_line(&text, columns - indent, options->ascii).text);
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
