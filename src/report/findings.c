#include "report/findings.h"

#include "analysis/image_access.h"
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
        return "the app binds images in a way that passtime cannot follow";
    PT_EACH (replay, &summary->profile->replays)
        PT_EACH (notice, &replay->notices)
            if (notice->kind == PT_NOTICE_UNSOUND)
                return "the loops lack some of the frame's work";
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

static size_t index_of(const struct search *search)
{
    return (size_t)(search->stage - search->summary->stages.items);
}

/* What first becomes of an attachment's contents, from a stage on. */
struct fate {
    bool read;
    const struct pt_stage *overwriter; /* NULL if they are read first, or nothing uses them */
};

static struct fate fate_of(const struct pt_summary *summary, const struct pt_attachment *stored,
                           size_t start)
{
    const struct pt_stage *reader = pt_image_access_first(
        summary, (struct pt_image_access){PT_ACCESS_READS, stored->image, NULL}, start);
    const struct pt_stage *overwriter = pt_image_access_first(
        summary, (struct pt_image_access){PT_ACCESS_REPLACES, stored->image, stored->role}, start);
    const bool read = reader && (!overwriter || reader <= overwriter);
    return (struct fate){read, read ? NULL : overwriter};
}

static void find_unread(const struct search *search, const struct pt_attachment *stored)
{
    const struct pt_summary *summary = search->summary;
    if (!stored->image || !is(stored->store, "store") ||
        listed(&summary->profile->usage.exposed, stored->image))
        return;
    const struct fate fate = fate_of(summary, stored, index_of(search) + 1);
    /* The next frame is likely to begin as this one does. */
    if (fate.read || (!fate.overwriter && fate_of(summary, stored, 0).read))
        return;
    struct pt_line text =
        pt_line_of("The %s attachment (%s) is stored, but ", stored->role, stored->format);
    if (fate.overwriter)
        pt_line_add(&text, "'%s' overwrites it before anything reads it. It need not be stored.",
                    name_of(fate.overwriter).text);
    else
        pt_line_add(&text, "no later stage loads, samples or copies it, and it is not presented. "
                           "Unless a later frame reads it, it need not be stored.");
    report(search, "unread_store", fate.overwriter, text);
}

static void find_clear_before(const struct search *search, const struct pt_attachment *loaded)
{
    if (!loaded->image || !loaded->whole || !is(loaded->load, "load"))
        return;
    const struct pt_stage *earlier = pt_image_access_last(
        search->summary, (struct pt_image_access){PT_ACCESS_TARGETS, loaded->image, NULL},
        index_of(search));
    const struct pt_stage *reader = pt_image_access_last(
        search->summary, (struct pt_image_access){PT_ACCESS_READS, loaded->image, NULL},
        index_of(search));
    if (!earlier || (reader && reader > earlier) || !earlier->work->clears ||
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
            pt_work_fetches(first, a->image) || pt_work_fetches(second, a->image))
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
        report(search, "split_pass", stage - 1,
               pt_line_of("This pass directly follows '%s' on the same attachments, loads what "
                          "that pass stored, and samples none of them. Unless it needs a barrier "
                          "for other data, one pass would save a store and a load.",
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
