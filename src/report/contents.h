/* What a profile's file holds besides its figures, for whoever is about to send it on. */
#ifndef PT_REPORT_CONTENTS_H
#define PT_REPORT_CONTENTS_H
#include "model/profile.h"

#include <stdio.h>

/* No text is cut. False when out of memory. */
bool pt_report_contents(const struct pt_profile *profile, bool ascii, FILE *out);
#endif
