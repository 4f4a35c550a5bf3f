/* Child processes, and finding the programs to run in them. */
#ifndef PT_BASE_PROCESS_H
#define PT_BASE_PROCESS_H
#include "base/file.h"

#include <sys/types.h>

struct pt_spawn {
    char *const *argv;     /* ends with NULL; argv[0] is looked up on PATH */
    const pt_strings *env; /* NULL, or changes to ours: NAME=VALUE sets, NAME alone removes */
    const char *cwd;       /* NULL or "" for ours */
    int streams[3];        /* standard input, output and error; -1 for /dev/null */
    int death_signal;      /* sent to the child when we end, where the system can; or 0 */
    bool keeps_terminal;   /* it stays in our process group, to ask the user questions */
    bool takes_keys;       /* and Ctrl-C reaches it there */
};

/* Starts a child, as a rule in a session of its own, out of the terminal's reach, so that its pid
 * also names its process group. Call it from a program with one thread. -1, with errno set, on
 * failure. */
pid_t pt_process_start(const struct pt_spawn *spawn, struct pt_error *err);

/* Appends how a process ended: "exited with code 1", "was ended by signal 11 (…)". */
void pt_process_describe_end(int wait_status, struct pt_error *err);

/* The executable file that `name` would start: looked up on `folders`, or for NULL on our PATH,
 * unless it has a slash. Empty if there is none. */
struct pt_path pt_program_find(const char *name, const char *folders);

/* Finds a file that ships with passtime: beside this program (the build tree), or where
 * `make install` put it, also if that tree has moved. */
bool pt_locate_own(const char *name, struct pt_path *out, struct pt_error *err);
#endif
