#include "tasks/caveat.h"

#include "model/text.h"

#include <string.h>

void pt_caveat_add(struct pt_error *caveat, const struct pt_profile *profile, const char *text)
{
    struct pt_error clean;
    pt_error_set(&clean, "%s", text);
    pt_text_clean(clean.message);
    bool known = strstr(caveat->message, clean.message);
    PT_EACH (replay, &profile->replays)
        PT_EACH (old, &replay->notices)
            known |= strcmp(old->text, clean.message) == 0;
    if (!known)
        pt_error_append(caveat, "%s%s", *caveat->message ? " " : "", clean.message);
}
