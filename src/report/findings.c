#include "report/findings.h"

#include "report/cells.h"

#include <string.h>

struct search {
    const struct pt_summary *summary;
    const struct pt_stage *stage;
    pt_finding_taker *take;
    void *context;
};

static bool is(const char *word, const char *other)
{
    return strcmp(word, other) == 0;
}

static bool listed(const pt_u32s *numbers, uint32_t number)
{
    PT_EACH (one, numbers)
        if (*one == number)
            return true;
    return false;
}

const char *pt_findings_blind_because(const struct pt_summary *summary)
{
    if (!summary->profile->usage.followed)
        return "the app binds images in a way that passtime cannot follow, or the profile is from "
               "an older passtime";
    PT_EACH (replay, &summary->profile->replays)
        PT_EACH (notice, &replay->notices)
            if (notice->kind == PT_NOTICE_UNSOUND)
                return "the replay lacks some of the frame's work";
    return NULL;
}

static void report(const struct search *search, const char *kind, const struct pt_stage *other,
                   struct pt_line text)
{
    search->take(search->context, &(struct pt_finding){kind, text.text, other});
}

static struct pt_line name_of(const struct pt_stage *stage)
{
    return pt_cells_shorten(stage->name, 80, false);
}

/* Other than by a load operation. The stages inside an ExecuteCommands are not known. */
static bool fetches(const struct pt_work *work, uint32_t image)
{
    return work->source == image || listed(&work->reads, image) ||
           is(work->command, "ExecuteCommands");
}

static bool reads(const struct pt_work *work, uint32_t image)
{
    PT_EACH (one, &work->attachments)
        if (one->image == image && (is(one->load, "load") || is(one->load, "none")))
            return true;
    return fetches(work, image);
}

static bool touches(const struct pt_work *work, uint32_t image)
{
    PT_EACH (one, &work->attachments)
        if (one->image == image)
            return true;
    return work->target == image || fetches(work, image);
}

static bool overwrites(const struct pt_work *work, const struct pt_attachment *stored)
{
    PT_EACH (one, &work->attachments)
        if (one->image == stored->image && one->whole && is(one->role, stored->role))
            return true;
    return work->clears && work->target == stored->image && is(stored->role, "color");
}

/* Then the next frame, which is likely to be like this one, reads what this one leaves. */
static bool is_read_before_written(const struct pt_summary *summary,
                                   const struct pt_attachment *stored)
{
    PT_EACH (stage, &summary->stages)
        if (reads(stage->work, stored->image) || overwrites(stage->work, stored))
            return reads(stage->work, stored->image);
    return false;
}

static void find_unread(const struct search *search, const struct pt_attachment *stored)
{
    const struct pt_summary *summary = search->summary;
    if (!stored->image || !is(stored->store, "store") ||
        listed(&summary->profile->usage.exposed, stored->image))
        return;
    struct pt_line text =
        pt_line_of("The %s attachment (%s) is stored, but ", stored->role, stored->format);
    for (const struct pt_stage *later = search->stage + 1; later <= PT_LAST(&summary->stages);
         later++) {
        if (reads(later->work, stored->image))
            return;
        if (overwrites(later->work, stored)) {
            pt_line_add(&text,
                        "'%s' overwrites it before anything reads it. It need not be stored.",
                        name_of(later).text);
            report(search, "unread_store", later, text);
            return;
        }
    }
    pt_line_add(&text, "no later stage loads, samples or copies it, and it is not presented. "
                       "Unless a later frame reads it, it need not be stored.");
    if (!is_read_before_written(summary, stored))
        report(search, "unread_store", NULL, text);
}

static void find_clear_before(const struct search *search, const struct pt_attachment *loaded)
{
    const struct pt_stage *earlier = search->stage;
    if (!loaded->image || !loaded->whole || !is(loaded->load, "load"))
        return;
    while (earlier > search->summary->stages.items && !touches(earlier[-1].work, loaded->image))
        earlier--;
    if (earlier-- == search->summary->stages.items || !earlier->work->clears ||
        earlier->work->target != loaded->image)
        return;
    report(search, "separate_clear", earlier,
           pt_line_of("'%s' clears the image that this pass then loads as its %s attachment, and "
                      "nothing uses it in between. A load operation of CLEAR would save that "
                      "transfer and the load.",
                      name_of(earlier).text, loaded->role));
}

static bool continues(const struct pt_work *first, const struct pt_work *second)
{
    if (first->kind != PT_WORK_RENDER || first->width != second->width ||
        first->height != second->height || first->depth != second->depth ||
        first->views != second->views || first->attachments.count != second->attachments.count)
        return false;
    bool loads = false;
    for (size_t i = 0; i < first->attachments.count; i++) {
        const struct pt_attachment *a = &first->attachments.items[i];
        const struct pt_attachment *b = &second->attachments.items[i];
        if (!a->image || a->image != b->image || a->level != b->level || a->layer != b->layer ||
            !is(a->role, b->role) || !is(a->format, b->format) || is(b->load, "clear") ||
            fetches(first, a->image) || fetches(second, a->image))
            return false;
        loads |= is(b->load, "load");
    }
    return loads;
}

static void find_split(const struct search *search)
{
    const struct pt_stage *stage = search->stage;
    if (stage > search->summary->stages.items && stage[-1].submit == stage->submit &&
        continues(stage[-1].work, stage->work))
        report(
            search, "split_pass", stage - 1,
            pt_line_of("This pass directly follows '%s' on the same attachments, loads what that "
                       "stored, and samples none of them. Unless it needs a barrier for other "
                       "data, one pass would save a store and a load.",
                       name_of(stage - 1).text));
}

void pt_findings_visit(const struct pt_summary *summary, const struct pt_stage *stage,
                       pt_finding_taker *take, void *context)
{
    const struct search search = {summary, stage, take, context};
    if (stage->work->kind != PT_WORK_RENDER)
        return;
    if (stage->work->clears)
        report(&search, "separate_clear", NULL,
               pt_line_of("vkCmdClearAttachments clears the whole render area before the first "
                          "draw. A load operation of CLEAR would do that as the pass begins."));
    if (pt_findings_blind_because(summary))
        return;
    PT_EACH (attachment, &stage->work->attachments) {
        find_clear_before(&search, attachment);
        find_unread(&search, attachment);
    }
    find_split(&search);
}
