/* A file that is written under a temporary name until it is whole. */
#ifndef PT_STORE_DRAFT_H
#define PT_STORE_DRAFT_H
#include "base/file.h"

#include <stdio.h>

/* All zeroes is closed. */
struct pt_draft {
    struct pt_path path, temporary;
    bool replace;
    FILE *file;
};

/* Checks the path, and opens the temporary file. */
bool pt_draft_begin(struct pt_draft *draft, const char *path, bool replace, struct pt_error *err);
bool pt_draft_write(struct pt_draft *draft, const pt_bytes *piece, struct pt_error *err);
/* Gives the file its name. `path` is absolute afterwards. */
bool pt_draft_commit(struct pt_draft *draft, struct pt_error *err);
/* Closes it, after a commit too, and removes what was not committed. */
void pt_draft_drop(struct pt_draft *draft);
#endif
