/* The most that a profile may hold; docs/limits.md lists it. The same limits apply while a profile
 * is made and when it is opened, so that whatever was saved opens. */
#ifndef PT_MODEL_LIMITS_H
#define PT_MODEL_LIMITS_H
#include "base/error.h"
#include "wire/records.h"

#define PT_MAX_PICTURE_SIDE 16384
#define PT_MAX_DRAWS 1000000 /* that are listed for a pass */
#define PT_MOST_THUMBNAILS 10000
#define PT_MAX_QUEUES 256
#define PT_MAX_LOOPS 10000     /* that a rerun can be asked for */
#define PT_MAX_LAUNCHES 100    /* likewise */
#define PT_MAX_LOG_LINES 2000  /* of each task; the oldest make room */
#define PT_MAX_TEXT_BYTES 4096 /* of a name or a line; the rest is cut off */

/* What a comparison and an explanation can be asked for. */
#define PT_FEWEST_PAIRS 4
#define PT_MOST_PAIRS 1000
#define PT_FEWEST_ROUNDS 3
#define PT_MOST_ROUNDS 100

/* What a profile's records have come to so far. */
struct pt_load {
    uint64_t bytes;   /* at least their size in memory, and in a file before compression */
    uint64_t figures; /* that a summary works out: one for each work in each loop or count */
};

struct pt_profile;

/* Adds the record to the profile's load, unless that would pass a limit. */
bool pt_limits_admit(struct pt_profile *profile, const struct pt_record *record,
                     struct pt_error *err);
/* Whether a recording should end now, while there is room for its last records. */
bool pt_limits_are_near(const struct pt_profile *profile);
#endif
