/* The page of each kind of profile, for pt_html_profile. */
#ifndef PT_HTML_KINDS_H
#define PT_HTML_KINDS_H
#include "html/markup.h"

bool pt_html_frame(const struct pt_profile *profile, FILE *out, struct pt_error *err);
/* A live or a system profile. */
bool pt_html_recording(const struct pt_profile *profile, FILE *out, struct pt_error *err);
#endif
