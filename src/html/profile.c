#include "html/html.h"
#include "html/kinds.h"

bool pt_html_profile(const struct pt_profile *profile, FILE *out, struct pt_error *err)
{
    return (profile->settings.kind == PT_KIND_FRAME ? pt_html_frame : pt_html_recording)(profile,
                                                                                         out, err);
}
