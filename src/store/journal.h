/* A profile and its file, kept in step: each record goes into the model at once, and into the
 * file at the next save. Its private part goes to store/origin.h instead. */
#ifndef PT_STORE_JOURNAL_H
#define PT_STORE_JOURNAL_H
#include "base/file.h"
#include "store/store.h"

struct pt_journal {
    struct pt_profile *profile;
    struct pt_path path; /* a folder, ending in '/', until the file has been named */
    bool replace;
    bool exists; /* the file has been created, or was loaded */
    int fd;
    bool locked;
    pt_bytes unsaved;
    struct pt_path folder; /* in which its command was given, if the profile is this user's own */
    bool origin_is_stale;
};

/* A path that ends in '/' names the folder for a file named after the app, frame and time. NULL is
 * for one that is never saved. */
bool pt_journal_new(struct pt_journal *journal, const char *path, bool replace,
                    struct pt_error *err);
/* Also after a failure. */
void pt_journal_free(struct pt_journal *journal);

/* Takes an unpacked record. */
bool pt_journal_take(struct pt_journal *journal, struct pt_record *record, struct pt_error *err);
/* Adds a copy of a record. */
bool pt_journal_add(struct pt_journal *journal, const struct pt_record *record,
                    struct pt_error *err);

/* Becomes the file's only writer, or fails if another passtime is that. A new file is made with the
 * records so far. */
bool pt_journal_open(struct pt_journal *journal, struct pt_error *err);
/* Lets others write, until the next open or save. */
void pt_journal_yield(struct pt_journal *journal);
/* Opens the file too, but waits for its turn. After a failure, the next save tries the same records
 * again. */
bool pt_journal_save(struct pt_journal *journal, struct pt_error *err);
/* With `sync`, it does not wait for the disk. */
bool pt_journal_save_with(struct pt_journal *journal, struct pt_store_sync *sync,
                          struct pt_error *err);
#endif
