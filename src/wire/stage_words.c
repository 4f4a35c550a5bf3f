#include "wire/stage_words.h"

#include "base/error.h"
#include "base/text.h"
#include "wire/formats.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

PT_PRINTF(2) static void add(struct pt_stage_words *words, const char *format, ...)
{
    const size_t used = strlen(words->text);
    va_list args;
    va_start(args, format);
    vsnprintf(words->text + used, sizeof words->text - used, format, args);
    va_end(args);
}

void pt_name_hints_add(struct pt_name_hints *hints, const char *name)
{
    for (size_t i = 0; i < hints->count; i++)
        if (strcmp(hints->names[i], name) == 0)
            return;
    if (*name && hints->count < PT_MOST_HINTS)
        hints->names[hints->count++] = name;
    else if (*name)
        hints->has_more = true;
}

bool pt_attachment_names_pass(const struct pt_work *pass, const struct pt_attachment *one)
{
    if (strcmp(one->role, "color") == 0)
        return true;
    PT_EACH (other, &pass->attachments)
        if (strcmp(other->role, "color") == 0)
            return false;
    return true;
}

bool pt_attachment_adds_format(const struct pt_work *pass, const struct pt_attachment *one)
{
    const bool is_twin = one > pass->attachments.items && strcmp(one->role, "stencil") == 0 &&
                         strcmp(one->format, one[-1].format) == 0;
    return !is_twin && strcmp(one->role, "resolve") != 0;
}

struct pt_stage_words pt_say_hints(const struct pt_work *work, const struct pt_name_hints *hints)
{
    struct pt_stage_words words = {""};
    if (work->kind == PT_WORK_TRANSFER)
        add(&words, "%s to ", work->command);
    for (size_t i = 0; i < hints->count; i++)
        add(&words, "%s%.120s", i ? "+" : hints->lead, hints->names[i]);
    if (hints->has_more)
        add(&words, "+more");
    return words;
}

static void outline_pass(const struct pt_work *work, bool presents, struct pt_stage_words *words)
{
    uint32_t samples = 1;
    const char *separator = " ";
    add(words, "%s%s%u×%u", work->draws ? "" : "empty ", presents ? "window " : "", work->width,
        work->height);
    PT_EACH (one, &work->attachments) {
        samples = PT_MAX(samples, one->samples);
        if (!pt_attachment_adds_format(work, one))
            continue;
        add(words, "%s%s", separator, pt_format_shorten(one->format).text);
        separator = "+";
    }
    if (samples > 1)
        add(words, " MSAA%u", samples);
    if (work->views)
        add(words, " %u view%s", work->views, pt_plural(work->views));
}

struct pt_stage_words pt_say_outline(const struct pt_work *work, bool presents,
                                     const char *written_format)
{
    struct pt_stage_words words = {""};
    if (work->kind == PT_WORK_RENDER && work->width) {
        outline_pass(work, presents, &words);
        return words;
    }
    add(&words, "%s", work->command);
    if (work->width)
        add(&words, " %u×%u", work->width, work->height);
    if (work->width && work->depth > 1)
        add(&words, "×%u", work->depth);
    if (work->bytes)
        add(&words, " %" PRIu64 " bytes", work->bytes);
    if (written_format)
        add(&words, " %s", pt_format_shorten(written_format).text);
    return words;
}
