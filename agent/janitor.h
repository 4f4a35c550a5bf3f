/* Sees to it that no child process or temporary file outlives the agent. */
#ifndef PT_AGENT_JANITOR_H
#define PT_AGENT_JANITOR_H
#include "base/file.h"

#include <sys/types.h>

/* Forks. The parent stays inside, cleans up after the child however that ends, and exits as it
 * did. The child returns, and gets SIGTERM if the parent is killed. */
bool pt_janitor_start(struct pt_error *err);
/* The child's own cleaning up, before it exits. */
void pt_janitor_finish(void);

/* Ends every process that we started, and all of theirs. They get a moment to end by
 * themselves. */
void pt_end_children(void);
#endif
