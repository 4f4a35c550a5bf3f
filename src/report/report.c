#include "report/formats.h"

bool pt_report_write(const struct pt_summary *summary, const struct pt_report_options *options,
                     FILE *out, struct pt_error *err)
{
    bool made = options->format == PT_FORMAT_JSON       ? pt_report_json(summary, out)
                : options->format == PT_FORMAT_CSV      ? pt_report_csv(summary, out)
                : options->format == PT_FORMAT_MARKDOWN ? pt_report_markdown(summary, options, out)
                                                        : pt_report_text(summary, options, out);
    if (fflush(out) != 0 || ferror(out))
        return PT_FAIL_ERRNO(err, "cannot write the report");
    return made || PT_FAIL_MEMORY(err);
}
