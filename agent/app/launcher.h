/* Tells when an app is over, if the program that was started has ended and left others running.
 * Those may be the game, or only a server or a daemon that would never end. */
#ifndef PT_AGENT_LAUNCHER_H
#define PT_AGENT_LAUNCHER_H
#include "agent/app/descendants.h"

/* All zeroes but the two pids to begin. */
struct pt_launcher {
    pid_t guard, pid;
    bool ended; /* the launcher itself */
    int status; /* from waitpid: the first failure of it, or of an orphan that used Vulkan */

    PT_VEC(pid_t) vulkan_users;
    pt_descendants earlier; /* than the last of those */
    uint64_t vacant_ns, looked_ns;
    bool goes_on;
};

void pt_launcher_note_vulkan(struct pt_launcher *launcher, pid_t pid);
void pt_launcher_note_end(struct pt_launcher *launcher, pid_t pid, int status);
/* Call it while the guard has any process left. */
bool pt_launcher_goes_on(struct pt_launcher *launcher);
void pt_launcher_free(struct pt_launcher *launcher);
#endif
