/* Tells the host that a recording did not last for its duration. */
#ifndef PT_COMMON_EARLY_END_H
#define PT_COMMON_EARLY_END_H
#include "agent/common/channel.h"

#include <stdio.h>

#define PT_END_BY_APP "the app ended"
#define PT_END_BY_HOST "a signal or a key stopped it"

/* Call it at the end of any recording. It says nothing of one that had its time, or no duration. */
static inline void pt_tell_early_end(const struct pt_target *target, uint64_t lasted_ns,
                                     const char *because)
{
    const double lasted_s = (double)lasted_ns / 1e9;
    char text[200];
    if (!(lasted_s < target->duration_s))
        return;
    snprintf(text, sizeof text, "The run ended after %.2f s of its %g s, because %s.", lasted_s,
             target->duration_s, because);
    pt_channel_send(PT_RECORD(REMARK, .remark = {PT_EARLY_END_REMARK, text}));
}
#endif
