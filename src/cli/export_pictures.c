/* `export --to png` of a saved comparison. */
#include "cli/export_stage.h"
#include "cli/stage_command.h"
#include "report/comparison.h"
#include "tasks/formats.h"

/* A stage has B's id and name. */
static bool choose(const struct pt_request *request, const struct pt_diff *diff,
                   const struct pt_difference **row, uint32_t *place, struct pt_error *err)
{
    struct pt_stage_request search = {.summary = diff->sides[PT_AFTER]};
    if (!request->stage)
        return true;
    if (!search.summary->stages.count)
        return PT_FAIL(err, "B has no stages");
    if (!pt_stage_command_find(&search, request->stage, err))
        return false;
    PT_EACH (candidate, &diff->stages)
        if (candidate->stages[PT_AFTER] == search.stage)
            *row = candidate;
    return pt_export_find_place(search.summary->profile, search.stage->work, request->image, place,
                                err);
}

static bool write_pictures(const struct pt_request *request, const struct pt_diff *diff,
                           struct pt_error *err)
{
    const struct pt_difference *row = &diff->total;
    uint32_t place = 0;
    if (!choose(request, diff, &row, &place, err))
        return false;
    const struct pt_path name = pt_export_stem(*request->operands);
    struct pt_path path = pt_export_choose_path(
        &request->path,
        pt_path_of("%s.png", pt_picture_pair_stem(name.text, diff, row, place).text));
    struct pt_picture_pair pair;
    const bool ok = (pt_picture_pair_make(diff, row, place, &pair) || PT_FAIL_MEMORY(err)) &&
                    pt_picture_pair_save(&pair, &path, request->replace, err);
    if (ok) {
        const struct pt_line lines[] = {pt_say_picture_change(&pair.change),
                                        pt_say_pair_sizes(&pair), pt_say_pair_gain(&pair)};
        for (size_t i = 0; i < PT_COUNT(lines); i++)
            if (*lines[i].text)
                puts(pt_cells_shorten(lines[i].text, INT16_MAX, !pt_cells_unicode()).text);
        fflush(stdout);
        pt_cli_say("saved %s", path.text);
    }
    PT_VEC_FREE(&pair.difference);
    return ok;
}

bool pt_export_pictures(const struct pt_request *request, struct pt_error *err)
{
    if (request->layer || request->draw || pt_export_is_of_overdraw(request))
        return PT_FAIL(err, "a comparison has only the frame's picture and the stages' thumbnails; "
                            "--layer, --draw and overdraw need a profile");
    if (request->image && !request->stage)
        return PT_FAIL(err, "say which stage, with --stage");
    struct pt_comparison *comparison = pt_comparison_open(*request->operands, NULL, err);
    const bool ok = comparison && write_pictures(request, comparison->diff, err);
    pt_comparison_close(comparison);
    return ok;
}
