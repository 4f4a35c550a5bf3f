/* gfxrecon-replay on this machine, as pt_site describes. */
#ifndef PT_LOCAL_REPLAYER_H
#define PT_LOCAL_REPLAYER_H
#include "agent/gfxr/replayer.h"

bool pt_local_find_replayer(struct pt_error *err);
bool pt_local_start_replayer(struct pt_replayer *replayer, const struct pt_target *target,
                             const pt_strings *more, struct pt_error *err);
#endif
