#include "cli/export_page.h"

#include "html/html.h"
#include "report/comparison.h"
#include "report/trend.h"
#include "store/draft.h"
#include "tasks/formats.h"

enum pt_exit pt_export_page(const struct pt_request *request)
{
    const bool is_trend = request->operand_count > 1;
    const char *last = request->operands[request->operand_count - 1];
    const struct pt_path path =
        pt_export_choose_path(&request->path, pt_path_of("%s%s.html", pt_export_stem(last).text,
                                                         is_trend ? "-trend" : ""));
    struct pt_trend trend = {0};
    struct pt_comparison *comparison = NULL;
    struct pt_draft draft = {0};
    struct pt_error err;
    const bool ok =
        (is_trend ? pt_trend_open(&trend, request->operands, request->operand_count, &err)
                  : (comparison = pt_comparison_open(last, NULL, &err)) != NULL) &&
        pt_draft_begin(&draft, path.text, request->replace, &err) &&
        (is_trend ? pt_html_trend(&trend, draft.file, &err)
                  : pt_html_comparison(comparison, draft.file, &err)) &&
        pt_draft_commit(&draft, &err);
    if (ok)
        pt_cli_say("saved %s", draft.path.text);
    pt_draft_drop(&draft);
    pt_comparison_close(comparison);
    pt_trend_close(&trend);
    return ok ? PT_EXIT_DONE : pt_cli_fail(&err);
}
