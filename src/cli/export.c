#include "cli/commands.h"
#include "cli/export_page.h"
#include "cli/export_stage.h"
#include "cli/open.h"
#include "cli/progress.h"
#include "html/html.h"
#include "report/exports.h"
#include "store/store.h"
#include "tasks/formats.h"

#include <string.h>

/* By --to, or else by the extension of -o. */
static const struct pt_export_format *choose_format(const struct pt_request *request)
{
    const char *dot = strrchr(request->path.text, '.');
    for (size_t i = 0; i < PT_EXPORT_FORMATS; i++) {
        const struct pt_export_format *format = &pt_export_formats[i];
        if (request->export_to ? strcasecmp(request->export_to, format->name) == 0
                               : dot && strcasecmp(dot, format->extension) == 0)
            return format;
    }
    return NULL;
}

static enum pt_exit export_stage(const struct pt_request *request,
                                 const struct pt_export_format *format)
{
    const bool is_overdraw = pt_export_is_of_overdraw(request);
    if (format->write != pt_write_png)
        return pt_cli_misuse(&pt_export_command,
                             "--stage, --image, --layer and --draw go only with --to png");
    if (!request->stage && (!is_overdraw || request->layer))
        return pt_cli_misuse(&pt_export_command, "say which stage, with --stage");
    if (is_overdraw && request->draw)
        return pt_cli_misuse(&pt_export_command, "a single draw has no overdraw map");
    return pt_export_stage(request);
}

static bool await_task(struct pt_session *session, struct pt_path *written, struct pt_error *err)
{
    if (!pt_progress_follow(session, false))
        return PT_FAIL(err, "interrupted; nothing was exported");
    const struct pt_task_status *status =
        &pt_session_profile(session)->tasks[PT_TASK_EXPORT].status;
    if (status->state != PT_TASK_DONE)
        return PT_FAIL(err, "Export failed: %s", status->message);
    *written = pt_path_of("%s", status->message);
    return true;
}

static enum pt_exit export_file(struct pt_request *request)
{
    const struct pt_export_format *format = choose_format(request);
    struct pt_path written;
    struct pt_error err;
    if (!request->operand_count)
        return pt_cli_misuse(&pt_export_command, "name one profile, such as vkcube.passtime");
    if (!format)
        return pt_cli_misuse(&pt_export_command, "say what to export: --to %s",
                             pt_option_help(PT_OPTION_TO, PT_FOR_EXPORT));
    const bool is_page = format->write == pt_html_profile;
    if (request->operand_count > 1 && !is_page)
        return pt_cli_misuse(&pt_export_command,
                             "name one profile; only --to html takes several, for their trend");
    if (format->write == pt_write_png && pt_store_is_comparison(*request->operands))
        return pt_export_pictures(request, &err) ? PT_EXIT_DONE : pt_cli_fail(&err);
    if (pt_export_is_of_stage(request))
        return export_stage(request, format);
    if (is_page && (request->operand_count > 1 || pt_store_is_comparison(*request->operands)))
        return pt_export_page(request);
    struct pt_session *session =
        pt_cli_prepare(pt_session_open(*request->operands, &err), request, &err);
    const bool ok =
        session &&
        pt_export_start(
            session, format,
            pt_export_choose_path(&request->path, pt_export_path(session, format, 1)).text,
            request->replace, &written, &err) &&
        (*written.text || await_task(session, &written, &err));
    if (ok)
        pt_cli_say("saved %s", written.text);
    pt_session_free(session);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}

const struct pt_command pt_export_command = {
    .name = "export",
    .summary = "write a profile as a web page, or for RenderDoc or Perfetto",
    .user = PT_FOR_EXPORT,
    .operands = PT_OPERANDS_PROFILES,
    .run = export_file,
    .usages = {"[OPTIONS] FILE --to FORMAT", "[OPTIONS] FILE... --to html"},
    .about = "Writes the frame as an .rdc file for RenderDoc, the timeline as a Perfetto trace, "
             "the frame's picture or a stage's as a PNG, or the GFXReconstruct capture. An HTML "
             "page shows a profile, a saved comparison, or the trend of several profiles. All but "
             "the page, the trace and the frame's picture need the profile's device.",
    .examples = {"game.passtime --to html", "game.passtime --to renderdoc",
                 "game.passtime --to png --stage 3 --image depth"},
};
