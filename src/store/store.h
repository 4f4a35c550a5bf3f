/* Profile files: a header, then chunks of records that are only appended. See docs/formats.md. */
#ifndef PT_STORE_STORE_H
#define PT_STORE_STORE_H
#include "base/file.h"
#include "model/profile.h"
#include "wire/schema.h"

#include <aio.h>

#define PT_STORE_VERSION 1
#define PT_STORE_COMPARISON_VERSION 2        /* a passtime that knows only profiles refuses it */
#define PT_STORE_MAX_BYTES ((size_t)1 << 30) /* of a file, and of its records when unpacked */
#define PT_STORE_MAX_RECORDS 5000000

/* Each appends to *out. A chunk holds whole records, as pt_pack_record makes them. */
bool pt_store_pack_header(pt_bytes *out, struct pt_error *err);
bool pt_store_pack_chunk(const pt_bytes *records, pt_bytes *out, struct pt_error *err);

/* The size of a file's header and whole chunks. */
size_t pt_store_whole_size(const uint8_t *data, size_t size);

/* Whether pt_store_create can be expected to work, without touching anything. */
bool pt_store_can_create(const char *path, bool replace, struct pt_error *err);
/* Makes a file with its first chunk, and returns a descriptor for pt_store_append, or -1. A file
 * that is not empty is refused, unless `replace` is set; after a failure it is as it was. */
int pt_store_create(const char *path, bool replace, const pt_bytes *records, struct pt_error *err);
/* Such a descriptor for a saved profile, unless its file now has other settings. It is unlocked. */
int pt_store_reopen(const char *path, const struct pt_settings *settings, struct pt_error *err);
/* Only the holder of the lock may append, and a new file is locked. Taking it removes a last chunk
 * that is not whole. */
bool pt_store_lock(int fd, const char *path, bool waits, struct pt_error *err);
void pt_store_unlock(int fd);

/* A wait for the disk that runs in the background. All zeroes to begin. */
struct pt_store_sync {
    struct aiocb request;
    bool started;
};

/* Adds a chunk. After a failure, the file is as it was. It waits for the disk, unless `sync` is
 * given; await that before closing the file. */
bool pt_store_append(int fd, const pt_bytes *records, struct pt_store_sync *sync,
                     struct pt_error *err);
void pt_store_sync_await(struct pt_store_sync *sync);
/* Replaces no file. */
bool pt_store_rename(const char *from, const char *to, struct pt_error *err);

/* A file is written under this name beside its own, so that no failure leaves half of it there. */
struct pt_path pt_store_draft_path(const char *path);
/* Waits for the disk, and gives the draft its name. A file that it replaces passes on its mode. */
bool pt_store_publish(int fd, const char *draft, const char *path, bool replace,
                      struct pt_error *err);

/* The caller frees the result with pt_profile_free. NULL, with *err set, on failure. */
struct pt_profile *pt_store_parse(const uint8_t *data, size_t size, struct pt_error *err);
struct pt_profile *pt_store_load(const char *path, struct pt_error *err);

/* ---- Comparisons: a chunk with the record `comparison`, and one for each side ---- */

/* Only by the header of a regular file. pt_store_load refuses such a file. */
bool pt_store_is_comparison(const char *path);
/* `head` is that record, packed. */
bool pt_store_pack_comparison(const pt_bytes *head, const struct pt_profile *before,
                              const struct pt_profile *after, pt_bytes *out, struct pt_error *err);
/* Refuses what pt_store_create does. */
bool pt_store_save_comparison(const char *path, bool replace, const pt_bytes *head,
                              const struct pt_profile *before, const struct pt_profile *after,
                              struct pt_error *err);
/* Unpacks that record into *head. Zero it and the sides first, and free them also after a failure.
 */
bool pt_store_parse_comparison(const uint8_t *data, size_t size, const struct pt_schema *schema,
                               void *head, struct pt_profile *sides[2], struct pt_error *err);
bool pt_store_begins_comparison(const uint8_t *data, size_t size);
#endif
