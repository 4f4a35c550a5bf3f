/* Sees to it that no child process or temporary file outlives the agent. */
#ifndef PT_AGENT_REAPER_H
#define PT_AGENT_REAPER_H
#include "base/file.h"

/* Forks. The parent stays inside, cleans up after the child however that ends, and exits as it
 * did. The child returns, and gets SIGTERM if the parent is killed. */
bool pt_reaper_start(struct pt_error *err);
/* The child's own cleaning up, before it exits. */
void pt_reaper_finish(void);

/* Ends every process that we started, and all of theirs. They first get SIGTERM, and a moment to
 * end by themselves. */
void pt_end_children(void);
#endif
