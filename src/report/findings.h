/* What a stage could do more cheaply, as far as the frame's commands alone show. No I/O. */
#ifndef PT_REPORT_FINDINGS_H
#define PT_REPORT_FINDINGS_H
#include "analysis/summary.h"

struct pt_finding {
    const char *kind;             /* "unread_store", "separate_clear" or "split_pass" */
    const char *text;             /* the evidence and the advice, in whole sentences */
    const struct pt_stage *other; /* that the evidence names; or NULL */
};

/* A finding lasts only for the call. */
typedef void pt_finding_taker(void *context, const struct pt_finding *finding);

void pt_findings_visit(const struct pt_summary *summary, const struct pt_stage *stage,
                       pt_finding_taker *take, void *context);
/* Why the frame's reads of images are not all known, so that most findings cannot be made; or
 * NULL. */
const char *pt_findings_blind_because(const struct pt_summary *summary);
#endif
