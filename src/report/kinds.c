#include "report/kinds.h"

#include "report/contents.h"
#include "report/frames.h"
#include "report/system.h"

static bool write_frame(const struct pt_profile *profile, const struct pt_report_options *options,
                        FILE *out, struct pt_error *err)
{
    struct pt_summary *summary = pt_summary_new(profile);
    bool ok = summary ? pt_report_write(summary, options, out, err) : PT_FAIL_MEMORY(err);
    pt_summary_free(summary);
    return ok;
}

static bool (*const writers[])(const struct pt_profile *, const struct pt_report_options *, FILE *,
                               struct pt_error *) = {
    [PT_KIND_FRAME] = write_frame,
    [PT_KIND_LIVE] = pt_report_live,
    [PT_KIND_SYSTEM] = pt_report_system,
};

/* A recording's Markdown is its text. Nothing in an indented block can end that block. */
static bool write_as_block(const struct pt_profile *profile, struct pt_report_options options,
                           FILE *out, struct pt_error *err)
{
    char *text = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&text, &size);
    if (!memory)
        return PT_FAIL_MEMORY(err);
    options.format = PT_FORMAT_TEXT;
    bool ok = writers[profile->settings.kind](profile, &options, memory, err);
    ok = (fclose(memory) == 0 || PT_FAIL_MEMORY(err)) && ok;
    for (size_t i = 0; ok && i < size; i++)
        fprintf(out, "%s%c", i == 0 || text[i - 1] == '\n' ? "    " : "", text[i]);
    free(text);
    return ok;
}

bool pt_report_profile(const struct pt_profile *profile, const struct pt_report_options *options,
                       FILE *out, struct pt_error *err)
{
    const enum pt_profile_kind kind = profile->settings.kind;
    const bool lists_contents =
        options->all && options->format == PT_FORMAT_TEXT && *profile->settings.version;
    const bool as_block = kind != PT_KIND_FRAME && options->format == PT_FORMAT_MARKDOWN;
    return (as_block ? write_as_block(profile, *options, out, err)
                     : writers[kind](profile, options, out, err)) &&
           (!lists_contents || pt_report_contents(profile, options->ascii, out) ||
            PT_FAIL_MEMORY(err)) &&
           ((fflush(out) == 0 && !ferror(out)) || PT_FAIL_ERRNO(err, "cannot write the report"));
}
