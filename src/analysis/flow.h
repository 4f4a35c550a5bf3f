/* Which stage reads what another has written. No I/O. An image is followed by its levels and
 * layers, and each of those is credited to the stage that last wrote it. */
#ifndef PT_ANALYSIS_FLOW_H
#define PT_ANALYSIS_FLOW_H
#include "analysis/summary.h"

enum pt_flow_side {
    PT_FLOW_READS,
    PT_FLOW_WRITES,
};

/* A part of the summary's list. */
typedef PT_VEC(const struct pt_flow_link) pt_flow_view;

/* What a stage reads or writes, in the order of images and then of the other stages. */
pt_flow_view pt_flow_links(const struct pt_summary *summary, const struct pt_stage *stage,
                           enum pt_flow_side side);
/* Whether a link is the first of its image. */
static inline bool pt_flow_begins_image(const pt_flow_view *links, const struct pt_flow_link *link)
{
    return link == links->items || link[-1].image != link->image;
}
#endif
