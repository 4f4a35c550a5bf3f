#include "import/import.h"

#include "android/bars.h"
#include "android/perfetto.h"

#include <sys/stat.h>
#include <zlib.h>

enum {
    PIECE_BYTES = 1 << 20,
};

struct source {
    gzFile file;
    pt_bytes data;
    uint64_t total;
    bool ended, cut_off;
};

/* Appends the next piece to its data. */
static bool read_piece(struct source *source, struct pt_error *err)
{
    if (!PT_RESERVE(&source->data, PIECE_BYTES))
        return PT_FAIL_MEMORY(err);
    const int got = gzread(source->file, source->data.items + source->data.count, PIECE_BYTES);
    int status;
    const char *trouble = gzerror(source->file, &status);
    if (got < 0)
        return PT_FAIL(err, "%s", trouble);
    source->data.count += (size_t)got;
    source->total += (size_t)got;
    source->ended = got < PIECE_BYTES;
    source->cut_off = status == Z_BUF_ERROR;
    const z_off_t packed = gzoffset(source->file);
    return gzdirect(source->file) || pt_may_unpack((uint64_t)PT_MAX(packed, 0), source->total) ||
           PT_FAIL(err, "it unpacks to over 100 times its size; if that is right, gunzip it first");
}

static bool read_rest(struct source *source, size_t most, struct pt_error *err)
{
    while (!source->ended && source->data.count <= most)
        if (!read_piece(source, err))
            return false;
    return source->data.count <= most ||
           PT_FAIL(err, "it is larger than the limit of %zu MiB", most >> 20);
}

/* Nothing of this is ever saved. The model takes nothing from the lists that come by the million,
 * so those need no copy. */
static bool take(void *context, const struct pt_record *record, struct pt_error *err)
{
    struct pt_journal *journal = context;
    struct pt_record lists = *record;
    if (record->type == PT_RECORD_EVENTS || record->type == PT_RECORD_SAMPLES)
        return pt_trace_add(&journal->profile->trace, &lists, err);
    const bool ok = pt_journal_add(journal, record, err);
    journal->unsaved.count = 0;
    return ok;
}

static bool begin(struct pt_journal *journal, enum pt_profile_kind kind, char *device,
                  struct pt_error *err)
{
    char *file = (char *)pt_path_base(journal->path.text);
    return ((journal->profile = pt_profile_new()) || PT_FAIL_MEMORY(err)) &&
           take(journal, PT_RECORD(SETTINGS, .settings = {.kind = kind, .device = device}), err) &&
           take(journal, PT_RECORD(MACHINE, .machine.name = device), err) &&
           take(journal, PT_RECORD(CAPTURE, .capture.app = file), err) &&
           take(journal, PT_RECORD(TASK, .task = {PT_TASK_CAPTURE, PT_TASK_DONE}), err);
}

static bool read_trace(struct pt_journal *journal, struct source *source, struct pt_error *err)
{
    struct pt_perfetto *trace = pt_perfetto_new(&(struct pt_sink){take, journal}, false);
    bool ok =
        (trace || PT_FAIL_MEMORY(err)) && begin(journal, PT_KIND_SYSTEM, "another device", err);
    while (ok && source->data.count) {
        ok = pt_perfetto_feed(trace, source->data.items, source->data.count, err);
        source->data.count = 0;
        ok = ok && (source->ended || read_piece(source, err));
    }
    ok = ok && pt_perfetto_finish(trace, err);
    source->cut_off |= ok && pt_perfetto_is_cut_off(trace);
    pt_perfetto_free(trace);
    return ok;
}

static bool read_dump(struct pt_journal *journal, struct source *source, struct pt_error *err)
{
    return read_rest(source, PT_GFX_MAX_BYTES, err) &&
           begin(journal, PT_KIND_LIVE, "an Android device", err) &&
           pt_gfx_read(source->data.items, source->data.count, &(struct pt_sink){take, journal},
                       err);
}

/* A pipe cannot be read twice. */
static bool read_piped_profile(struct pt_journal *journal, struct source *source,
                               struct pt_error *err)
{
    return read_rest(source, PT_STORE_MAX_BYTES, err) &&
           (journal->profile = pt_store_parse(source->data.items, source->data.count, err));
}

bool pt_import_file(struct pt_journal *journal, const char *path, struct pt_error *err)
{
    *journal = (struct pt_journal){.path = pt_path_of("%s", path), .exists = true, .fd = -1};
    struct source source = {.file = gzopen(path, "rbe")};
    const pt_bytes *head = &source.data;
    bool (*reader)(struct pt_journal *, struct source *, struct pt_error *) = NULL;
    struct stat status;
    if (source.file && read_piece(&source, err))
        reader = pt_perfetto_recognise(head->items, head->count)        ? read_trace
                 : pt_gfx_recognise(head->items, head->count)           ? read_dump
                 : stat(path, &status) == 0 && !S_ISREG(status.st_mode) ? read_piped_profile
                                                                        : NULL;
    const bool ok = reader ? reader(journal, &source, err)
                           : (journal->profile = pt_store_load(path, err)) != NULL;
    if (reader && !ok)
        pt_error_prefix(err, "cannot open %s", path);
    if (ok)
        journal->profile->cut_off |= source.cut_off;
    gzclose(source.file);
    PT_VEC_FREE(&source.data);
    return ok;
}
