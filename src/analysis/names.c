/* Names that tell a frame's stages apart. */
#include "analysis/flow.h"
#include "analysis/internal.h"
#include "analysis/name_hints.h"
#include "base/text.h"
#include "model/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    /* That are searched for what tells them apart, so that a huge frame takes linear time. */
    MOST_TWINS = 8,
    MOST_INPUTS = 32,
};

/* Appends to a string on the heap, which may be NULL. */
PT_PRINTF(2) static bool extend(char **text, const char *format, ...)
{
    char *tail, *whole;
    va_list args;
    va_start(args, format);
    bool made = vasprintf(&tail, format, args) >= 0;
    va_end(args);
    if (!made)
        return false;
    made = asprintf(&whole, "%s%s", *text ? *text : "", tail) >= 0;
    free(tail);
    if (made) {
        free(*text);
        *text = whole;
    }
    return made;
}

static bool describe_pass(const struct pt_work *work, char **shape)
{
    bool ok = extend(shape, "%ux%u, %u draw%s", work->width, work->height, work->draws,
                     pt_plural(work->draws));
    if (work->views)
        ok = ok && extend(shape, ", %u views", work->views);
    const char *separator = ", ";
    PT_EACH (attachment, &work->attachments) {
        if (!pt_attachment_adds_format(work, attachment))
            continue;
        ok = ok && extend(shape, "%s%s", separator, attachment->format);
        separator = "+";
    }
    return ok;
}

static bool describe(const struct pt_work *work, char **shape)
{
    if (work->kind == PT_WORK_RENDER && work->width)
        return describe_pass(work, shape);
    bool ok = extend(shape, "%s", work->command);
    if (work->width)
        ok = ok && extend(shape, " %ux%u", work->width, work->height);
    if (work->width && (work->depth > 1 || work->kind == PT_WORK_COMPUTE))
        ok = ok && extend(shape, "x%u", work->depth);
    if (work->bytes)
        ok = ok && extend(shape, " %" PRIu64 " bytes", work->bytes);
    return ok;
}

static bool outline(const struct pt_profile *profile, const struct pt_work *work, char **text)
{
    const struct pt_image_info *target =
        work->writes.count ? pt_profile_image(profile, *work->writes.items) : NULL;
    struct pt_stage_words words =
        pt_say_outline(work, pt_pass_presents(profile, work), target ? target->format : NULL);
    pt_text_clean(words.text);
    return extend(text, "%s", words.text);
}

static bool name_stage(const struct pt_summary *summary, struct pt_stage *stage)
{
    const struct pt_work *work = stage->work;
    const char *label = work->labels.count ? PT_LAST(&work->labels)->name : "";
    if (*stage->given_name || *label)
        return extend(&stage->name, "%s", *stage->given_name ? stage->given_name : label);
    const struct pt_name_hints hints = pt_name_hints_of(summary, stage);
    if (!hints.count)
        return outline(summary->profile, work, &stage->name);
    struct pt_stage_words words = pt_say_hints(work, &hints);
    pt_text_clean(words.text);
    return extend(&stage->name, "%s", words.text);
}

static int by_work(const void *work, const void *stage)
{
    const struct pt_work *other = ((const struct pt_stage *)stage)->work;
    return ((const struct pt_work *)work > other) - ((const struct pt_work *)work < other);
}

static void take_given_names(struct pt_summary *summary)
{
    const struct pt_profile *profile = summary->profile;
    PT_EACH (given, &profile->stage_names) {
        struct pt_stage *stage =
            given->work < profile->works.count && summary->stages.count
                ? bsearch(&profile->works.items[given->work], summary->stages.items,
                          summary->stages.count, sizeof *stage, by_work)
                : NULL;
        if (stage)
            stage->given_name = given->name;
    }
}

static int by_name(const void *left, const void *right)
{
    const struct pt_stage *a = *(struct pt_stage *const *)left;
    const struct pt_stage *b = *(struct pt_stage *const *)right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

/* What a twin calls an image that an earlier stage wrote, and that no other twin reads; or "". */
static const char *own_input(const struct pt_summary *summary, struct pt_stage *const *twins,
                             size_t count, const struct pt_stage *twin)
{
    const pt_flow_view links = pt_flow_links(summary, twin, PT_FLOW_READS);
    for (size_t i = 0; i < PT_MIN(links.count, MOST_INPUTS); i++) {
        const char *name = pt_read_name(twin->work, links.items[i].image);
        size_t readers = 0;
        for (size_t other = 0; *name && other < count; other++)
            readers += *pt_read_name(twins[other]->work, links.items[i].image) != '\0';
        if (readers == 1 && links.items[i].other != PT_NO_STAGE && !strstr(twin->name, name))
            return name;
    }
    return "";
}

static bool add_inputs(const struct pt_summary *summary, struct pt_stage **twins, size_t count)
{
    for (size_t i = 0; count <= MOST_TWINS && i < count; i++) {
        const bool is_named = twins[i]->work->labels.count || *twins[i]->given_name;
        const char *input = is_named ? "" : own_input(summary, twins, count, twins[i]);
        if (*input && !extend(&twins[i]->name, " from %s", input))
            return false;
    }
    return true;
}

static bool add_shapes(const struct pt_summary *summary, struct pt_stage **twins, size_t count)
{
    const struct pt_profile *profile = summary->profile;
    bool ok = true, differ = false;
    char *first = NULL;
    for (size_t i = 0; ok && !differ && i < count; i++) {
        char *shape = NULL;
        ok = outline(profile, twins[i]->work, i ? &shape : &first);
        differ = ok && i && strcmp(shape, first) != 0;
        free(shape);
    }
    free(first);
    for (size_t i = 0; ok && differ && i < count; i++)
        ok = extend(&twins[i]->name, ": ") && outline(profile, twins[i]->work, &twins[i]->name);
    return ok;
}

static bool add_numbers(const struct pt_summary *summary, struct pt_stage **twins, size_t count)
{
    (void)summary;
    for (size_t i = 0; i < count; i++)
        if (!extend(&twins[i]->name, " #%zu", i + 1))
            return false;
    return true;
}

/* Calls `rename_twins` on each set of stages that share a name. */
static bool tell_apart(const struct pt_summary *summary, struct pt_stage **stages,
                       bool (*rename_twins)(const struct pt_summary *, struct pt_stage **, size_t))
{
    const size_t count = summary->stages.count;
    qsort(stages, count, sizeof *stages, by_name);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && strcmp(stages[end]->name, stages[first]->name) == 0)
            end++;
        if (end - first > 1 && !rename_twins(summary, stages + first, end - first))
            return false;
    }
    return true;
}

/* With no room, the earliest goes: a name's start is always shown. */
static void add_fork(struct pt_stage *stage, uint16_t fork)
{
    size_t place = 0;
    while (place < stage->fork_count && stage->forks[place] < fork)
        place++;
    if (place < stage->fork_count && stage->forks[place] == fork)
        return;
    if (stage->fork_count < PT_MOST_FORKS) {
        memmove(stage->forks + place + 1, stage->forks + place,
                (stage->fork_count++ - place) * sizeof fork);
        stage->forks[place] = fork;
    } else if (place > 0) {
        memmove(stage->forks, stage->forks + 1, --place * sizeof fork);
        stage->forks[place] = fork;
    }
}

/* In sorted order, a name parts from the others where its neighbour does, up to the byte at which
 * it parts from that neighbour. */
static void inherit_forks(struct pt_stage *stage, const struct pt_stage *neighbour)
{
    uint16_t fork = 0;
    while (fork < UINT16_MAX && stage->name[fork] && stage->name[fork] == neighbour->name[fork])
        fork++;
    for (size_t i = 0; i < neighbour->fork_count && neighbour->forks[i] < fork; i++)
        add_fork(stage, neighbour->forks[i]);
    add_fork(stage, fork);
}

static void find_forks(struct pt_stage **stages, size_t count)
{
    qsort(stages, count, sizeof *stages, by_name);
    for (size_t i = 1; i < count; i++)
        inherit_forks(stages[i], stages[i - 1]);
    for (size_t i = count; i-- > 1;)
        inherit_forks(stages[i - 1], stages[i]);
}

bool pt_name_stages(struct pt_summary *summary)
{
    const size_t count = summary->stages.count;
    struct pt_stage **stages = calloc(count + 1, sizeof *stages);
    bool ok = stages;
    take_given_names(summary);
    for (size_t i = 0; ok && i < count; i++) {
        stages[i] = &summary->stages.items[i];
        ok = describe(stages[i]->work, &stages[i]->shape) && name_stage(summary, stages[i]);
    }
    ok = ok && tell_apart(summary, stages, add_inputs) && tell_apart(summary, stages, add_shapes) &&
         tell_apart(summary, stages, add_numbers);
    if (ok)
        find_forks(stages, count);
    free(stages);
    return ok;
}
