/* Sees to it that no child process or temporary file outlives the agent. */
#ifndef PT_AGENT_REAPER_H
#define PT_AGENT_REAPER_H
#include "base/file.h"

#include <sys/types.h>

/* Forks. The parent stays inside, cleans up after the child however that ends, and exits as it
 * did. The child returns, and gets SIGTERM if the parent is killed. */
bool pt_reaper_start(struct pt_error *err);
/* The child's own cleaning up, before it exits. */
void pt_reaper_finish(void);

/* Reaps the children that have ended, signals the rest, and counts both. */
size_t pt_signal_children(int number);
/* Ends every process that we started, and all of theirs. They first get that signal, unless it is
 * 0, and a moment to end by themselves. */
void pt_end_children(int number);
#endif
