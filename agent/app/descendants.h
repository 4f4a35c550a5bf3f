/* The processes below one, as /proc shows them. */
#ifndef PT_AGENT_DESCENDANTS_H
#define PT_AGENT_DESCENDANTS_H
#include "base/vec.h"

#include <sys/types.h>

struct pt_descendant {
    pid_t pid, parent, session;
    char name[16];
};

typedef PT_VEC(struct pt_descendant) pt_descendants;

/* Parents come before their children. The caller frees the list. */
pt_descendants pt_descendants_of(pid_t ancestor);
void pt_descendants_signal(pid_t ancestor, int number);
#endif
