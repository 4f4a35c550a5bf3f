/* Traces the phone's GPU while a held frame runs a list of jobs, for the driver's counters and for
 * evidence of other apps. What goes wrong with the trace fails no job: its outcome says why. */
#ifndef PT_ANDROID_SAMPLING_H
#define PT_ANDROID_SAMPLING_H
#include "agent/app/site.h"

extern const struct pt_job_observer pt_phone_sampling;
#endif
