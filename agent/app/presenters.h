/* The processes under one command that have reported frames. */
#ifndef PT_AGENT_PRESENTERS_H
#define PT_AGENT_PRESENTERS_H
#include "base/vec.h"

#define PT_MOST_PRESENTERS 16 /* with more, the last place goes to the latest */

struct pt_presenter {
    uint32_t pid, frames;
    char name[64];
};

/* All zeroes is ready for use. */
struct pt_presenters {
    struct pt_presenter items[PT_MOST_PRESENTERS];
    size_t count;
};

/* Adds it if it is new, and reads its name then, since it may soon be gone. */
struct pt_presenter *pt_presenters_find(struct pt_presenters *presenters, uint32_t pid,
                                        bool is_local);
/* Appends words for each but that one. False when out of memory. */
bool pt_presenters_name_others(const struct pt_presenters *presenters, uint32_t pid,
                               pt_strings *out);
#endif
