/* Runs gfxrecon-replay on this machine. */
#ifndef PT_AGENT_REPLAYER_H
#define PT_AGENT_REPLAYER_H
#include "agent/common/replay.h"

struct pt_replayer pt_local_replayer(void);
#endif
