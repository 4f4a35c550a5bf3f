/* Names that tell a frame's stages apart. */
#include "analysis/internal.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
    const char *separator = ", ", *previous = "";
    PT_EACH (attachment, &work->attachments) {
        bool twin =
            strcmp(attachment->role, "stencil") == 0 && strcmp(attachment->format, previous) == 0;
        if (twin || strcmp(attachment->role, "resolve") == 0)
            continue;
        ok = ok && extend(shape, "%s%s", separator, attachment->format);
        separator = "+";
        previous = attachment->format;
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

static const char *label_of(const struct pt_stage *stage)
{
    return stage->work->labels.count ? PT_LAST(&stage->work->labels)->name : "";
}

static int by_name(const void *left, const void *right)
{
    const struct pt_stage *a = *(struct pt_stage *const *)left;
    const struct pt_stage *b = *(struct pt_stage *const *)right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a > b) - (a < b);
}

static bool add_shapes(struct pt_stage **twins, size_t count)
{
    bool differ = false;
    for (size_t i = 1; i < count; i++)
        differ |= strcmp(twins[i]->shape, twins[0]->shape) != 0;
    for (size_t i = 0; differ && i < count; i++)
        if (!extend(&twins[i]->name, ": %s", twins[i]->shape))
            return false;
    return true;
}

static bool add_numbers(struct pt_stage **twins, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!extend(&twins[i]->name, " #%zu", i + 1))
            return false;
    return true;
}

/* Calls `rename_twins` on each set of stages that share a name. */
static bool tell_apart(struct pt_stage **stages, size_t count,
                       bool (*rename_twins)(struct pt_stage **, size_t))
{
    qsort(stages, count, sizeof *stages, by_name);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && strcmp(stages[end]->name, stages[first]->name) == 0)
            end++;
        if (end - first > 1 && !rename_twins(stages + first, end - first))
            return false;
    }
    return true;
}

bool pt_name_stages(struct pt_summary *summary)
{
    size_t count = summary->stages.count;
    struct pt_stage **stages = calloc(count + 1, sizeof *stages);
    bool ok = stages;
    for (size_t i = 0; ok && i < count; i++) {
        struct pt_stage *stage = stages[i] = &summary->stages.items[i];
        const char *label = label_of(stage);
        const char *prefix = stage->work->kind == PT_WORK_RENDER ? "Pass " : "";
        ok = describe(stage->work, &stage->shape) &&
             (*label ? extend(&stage->name, "%s", label)
                     : extend(&stage->name, "%s%s", prefix, stage->shape));
    }
    ok = ok && tell_apart(stages, count, add_shapes) && tell_apart(stages, count, add_numbers);
    free(stages);
    return ok;
}
