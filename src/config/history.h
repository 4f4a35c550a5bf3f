/* What the user did lately, kept in $XDG_STATE_HOME/passtime/history. It is only a convenience:
 * a file that is damaged reads as empty, and one that cannot be written stays as it is. */
#ifndef PT_CONFIG_HISTORY_H
#define PT_CONFIG_HISTORY_H
#include "model/profile.h"

struct pt_answer {
    char *name, *value;
};

/* The lists start with the newest. Strings are kept byte for byte. */
struct pt_history {
    pt_strings profiles; /* absolute paths */
    pt_strings devices;  /* the remote ones that the user has logged in to */
    PT_VEC(struct pt_target) commands;
    PT_VEC(struct pt_answer) answers; /* the form's last values */
};

void pt_history_load(struct pt_history *history);
void pt_history_free(struct pt_history *history);
/* Whether the user has configured a device of that name, or logged in to it before. */
bool pt_history_knows_device(const char *name);

/* Each changes the file, atomically, and keeps what other processes have written. */
void pt_history_add_profile(const char *path);
void pt_history_add_device(const char *name);
/* A profile that was just made, and its command. */
void pt_history_add_made(const char *path, const struct pt_profile *profile);
void pt_history_set_answers(const struct pt_answer *answers, size_t count);
#endif
