/* Judges a profile of the bundled sample by what is known of it. No I/O.
 * Each function is true if all is right. Either way, *found says what it saw. */
#ifndef PT_ANALYSIS_ANSWERS_H
#define PT_ANALYSIS_ANSWERS_H
#include "model/profile.h"

/* Each judges the profile's last replay. */
bool pt_answers_stages(const struct pt_profile *profile, struct pt_error *found);
bool pt_answers_times(const struct pt_profile *profile, struct pt_error *found);
bool pt_answers_counts(const struct pt_profile *profile, struct pt_error *found);
bool pt_answers_hardware(const struct pt_profile *profile, struct pt_error *found);
bool pt_answers_gl_picture(const struct pt_profile *profile, struct pt_error *found);

/* Why the last replay gave no times, or none of a counter; NULL if it gave some. */
const char *pt_answers_absence(const struct pt_profile *profile, const char *counter);
#endif
