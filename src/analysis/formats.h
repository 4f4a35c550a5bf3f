/* What the formats of a pass's attachments cost. No I/O. */
#ifndef PT_ANALYSIS_FORMATS_H
#define PT_ANALYSIS_FORMATS_H
#include "wire/records.h"

/* The bytes that a pass's load and store operations move, before any compression. NaN if the size
 * of a format is not known. */
struct pt_traffic {
    double loaded, stored;
};

struct pt_traffic pt_pass_traffic(const struct pt_work *pass);
#endif
