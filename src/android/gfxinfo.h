/* Reads what `dumpsys gfxinfo` prints: one dump, or several in a row. No I/O. */
#ifndef PT_ANDROID_GFXINFO_H
#define PT_ANDROID_GFXINFO_H
#include "base/error.h"
#include "base/vec.h"

#define PT_GFX_MAX_BYTES ((size_t)64 << 20)
#define PT_GFX_MAX_ROWS 1000000
#define PT_GFX_MAX_SECTIONS 100000 /* of processes, and of windows */
#define PT_GFX_STAGES 8
#define PT_GFX_NO_TIME UINT64_MAX
#define PT_GFX_RING 120 /* frames that Android keeps of a window */

struct pt_gfx_row {
    bool sound; /* else it is unfinished, damaged or impossible, and the rest means nothing */
    uint32_t flags;
    uint64_t parts_ns[PT_GFX_STAGES];
    /* Only from framestats: */
    uint64_t vsync_ns, sync_ns, end_ns; /* IntendedVsync, SyncStart and FrameCompleted */
    uint64_t period_ns;                 /* of the display; 0 if unknown */
    uint64_t deadline_ns;               /* from its vsync; 0 if unknown */
    uint64_t gpu_ns; /* from its last command until the GPU had finished; or PT_GFX_NO_TIME */
};

typedef PT_VEC(struct pt_gfx_row) pt_gfx_rows;

/* Android's own count, since the process began or was reset. Each is -1 if the dump has none. */
struct pt_gfx_totals {
    int64_t frames, janky;
};

struct pt_gfx_process {
    uint32_t pid;
    char *name;
    struct pt_gfx_totals totals;
};

struct pt_gfx_window {
    uint32_t pid; /* 0 if unknown */
    char *title;  /* PACKAGE/ACTIVITY/android.view.ViewRootImpl@HASH; "" if the rows had none */
    bool hidden;
    struct pt_gfx_totals totals;
    pt_gfx_rows stats;    /* from framestats, without the frames that Android skipped */
    pt_gfx_rows table;    /* from the classic table */
    size_t table_columns; /* 3 or 4 */
};

struct pt_gfx_dump {
    PT_VEC(struct pt_gfx_process) processes;
    PT_VEC(struct pt_gfx_window) windows; /* once for each time that they were printed */
    bool failed;                          /* "Failure while dumping the app" */
    bool no_process;                      /* "No process found" */
    bool guessed_columns;                 /* some rows had no header */
};

/* Whether a file that begins so is such a dump. */
bool pt_gfx_recognise(const uint8_t *data, size_t size);
/* Takes UTF-8 or UTF-16, and skips lines that it does not know. Free the dump after a failure too.
 */
bool pt_gfx_parse(const uint8_t *data, size_t size, struct pt_gfx_dump *dump, struct pt_error *err);
void pt_gfx_free(struct pt_gfx_dump *dump);
#endif
