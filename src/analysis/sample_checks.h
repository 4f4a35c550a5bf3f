/* Judges a profile of the bundled sample by what is known of it. No I/O.
 * Each function is true if all is right. Either way, *found says what it saw. */
#ifndef PT_ANALYSIS_SAMPLE_CHECKS_H
#define PT_ANALYSIS_SAMPLE_CHECKS_H
#include "model/profile.h"

/* Each judges the profile's last replay. */
bool pt_sample_check_stages(const struct pt_profile *profile, struct pt_error *found);
bool pt_sample_check_times(const struct pt_profile *profile, struct pt_error *found);
bool pt_sample_check_counts(const struct pt_profile *profile, struct pt_error *found);
bool pt_sample_check_hardware(const struct pt_profile *profile, struct pt_error *found);
bool pt_sample_check_sampled(const struct pt_profile *profile, struct pt_error *found);
bool pt_sample_check_gl_picture(const struct pt_profile *profile, struct pt_error *found);

/* Why the last replay gave no times, or none of a counter; NULL if it gave some. */
const char *pt_sample_check_absence(const struct pt_profile *profile, const char *counter);
#endif
