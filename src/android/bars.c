#include "android/bars.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    BATCH_FRAMES = 256,
};

struct window {
    struct pt_window sent; /* its id is 0 until it has had a frame */
    char name[256];
    uint32_t next;              /* the number of its next frame */
    uint64_t vsync_ns, sync_ns; /* the latest of the frames so far */
    uint64_t drawn_ns;          /* the time of all its frames, where those of a table end */
    uint32_t pid;
    bool has_deadlines;
    int64_t rendered;  /* Android's count at the last dump, or -1 */
    size_t unfinished; /* rows at the end of that dump */
    uint64_t dump;     /* the last that had it */
};

static char *stages[] = {"delay", "input", "animation", "layout", "draw", "sync", "issue", "swap"};
static char *columns[2][4] = {{"Draw", "Process", "Execute"},
                              {"Draw", "Prepare", "Process", "Execute"}};

static bool send(const struct pt_gfx_bars *bars, const struct pt_record *record,
                 struct pt_error *err)
{
    return bars->sink.take(bars->sink.context, record, err);
}

/* Two frames can aim at one vsync, but the render thread takes them in turn. */
static bool is_known(const struct window *window, const struct pt_gfx_row *row)
{
    return row->sound && row->vsync_ns <= window->vsync_ns && row->sync_ns <= window->sync_ns;
}

/* A later dump of a window has its newest frame so far, or only newer ones. */
static bool may_follow(const struct window *window, const pt_gfx_rows *rows)
{
    bool any_known = false;
    PT_EACH (row, rows) {
        if (row->sound && row->sync_ns == window->sync_ns)
            return true;
        any_known |= is_known(window, row);
    }
    return !any_known;
}

static struct window *window_of(struct pt_gfx_bars *bars, const struct pt_gfx_window *printed,
                                size_t parts)
{
    uint64_t key =
        (uint64_t)pt_id_of(printed->pid, printed->title) << 32 | (printed->pid << 4 ^ parts);
    struct window *window = pt_map_get(&bars->known, key);
    /* Blocks that were saved without their titles may be of several windows. */
    for (int i = 0;
         i < PT_MAX_WINDOWS && window && !*printed->title && !may_follow(window, &printed->stats);
         i++)
        window = pt_map_get(&bars->known, key += UINT64_C(1) << 32);
    if (window || !(window = calloc(1, sizeof *window)))
        return window;
    window->pid = printed->pid;
    window->next = 1;
    window->rendered = -1;
    if (pt_map_put(&bars->known, key, window))
        return window;
    free(window);
    return NULL;
}

/* PACKAGE/.Activity as Android shortens it, with the hash if another window has that name. */
static bool name_window(struct pt_gfx_bars *bars, struct window *window, const char *title)
{
    const char *root = strstr(title, "/android.view.ViewRootImpl"), *hash = strrchr(title, '@');
    const size_t length = root ? (size_t)(root - title) : strlen(title);
    const size_t package = PT_MIN(strcspn(title, "/") + 1, length);
    const bool repeats = package > 1 && length >= 2 * package &&
                         strncmp(title, title + package, package - 1) == 0 &&
                         title[2 * package - 1] == '.';
    const size_t rest = repeats ? 2 * package - 1 : package;
    snprintf(window->name, sizeof window->name - 16, "%.*s%.*s%s", (int)package, title,
             (int)(length - rest), title + rest, length ? "" : "Unnamed window");
    const uint32_t id = pt_id_of(0, window->name);
    if (hash && pt_map_get(&bars->names, id))
        snprintf(window->name + strlen(window->name), 16, " %.14s", hash);
    return pt_map_put(&bars->names, id, window);
}

static bool describe(struct pt_gfx_bars *bars, struct window *window, bool hidden,
                     uint64_t period_ns, struct pt_error *err)
{
    window->sent.hidden = hidden;
    window->sent.period_ns = period_ns;
    if (window->has_deadlines) /* those follow the display */
        return send(bars, PT_RECORD(WINDOW, .window = window->sent), err);
    if (!bars->first_period_ns)
        bars->first_period_ns = period_ns;
    const double change = (double)period_ns / (double)PT_MAX(bars->first_period_ns, 1);
    return send(bars, PT_RECORD(WINDOW, .window = window->sent), err) &&
           (!period_ns || (change > 0.95 && change < 1.05) ||
            pt_sink_remark(&bars->sink, err,
                           "The display's period changed, from %.1f to %.1f ms; the budget's line "
                           "did not.",
                           (double)bars->first_period_ns / 1e6, (double)period_ns / 1e6));
}

static bool introduce(struct pt_gfx_bars *bars, struct window *window,
                      const struct pt_gfx_window *printed, size_t parts, struct pt_error *err)
{
    const bool timed = parts == PT_GFX_STAGES;
    window->sent = (struct pt_window){.id = ++bars->windows,
                                      .name = window->name,
                                      .parts = {timed ? stages : columns[parts - 3], parts, 0},
                                      .source = timed ? PT_FROM_FRAMESTATS : PT_FROM_TABLE};
    return name_window(bars, window, printed->title) || PT_FAIL_MEMORY(err);
}

/* Sends sound rows that follow each other. */
static bool send_run(struct pt_gfx_bars *bars, struct window *window, const struct pt_gfx_row *rows,
                     size_t count, struct pt_error *err)
{
    const size_t parts = window->sent.parts.count;
    const bool timed = window->sent.source == PT_FROM_FRAMESTATS;
    uint64_t end_ns[BATCH_FRAMES], span_ns[BATCH_FRAMES], parts_ns[BATCH_FRAMES * PT_GFX_STAGES];
    uint64_t gpu_ns[BATCH_FRAMES], deadline_ns[BATCH_FRAMES];
    uint32_t flags[BATCH_FRAMES], timeliness[BATCH_FRAMES];
    for (size_t i = 0; i < count; i++) {
        for (size_t part = 0; part < parts; part++)
            window->drawn_ns += parts_ns[i * parts + part] = rows[i].parts_ns[part];
        end_ns[i] = timed ? rows[i].end_ns : window->drawn_ns;
        span_ns[i] = rows[i].end_ns - rows[i].vsync_ns;
        gpu_ns[i] = rows[i].gpu_ns == PT_GFX_NO_TIME ? PT_NO_STAMP : rows[i].gpu_ns;
        deadline_ns[i] = rows[i].deadline_ns;
        timeliness[i] = !deadline_ns[i]               ? PT_NO_DEADLINE
                        : span_ns[i] > deadline_ns[i] ? PT_LATE
                                                      : PT_IN_TIME;
        flags[i] = rows[i].flags;
        bars->flagged += flags[i] != 0;
    }
    const struct pt_bars run = {window->sent.id,
                                window->next,
                                {end_ns, count, 0},
                                {parts_ns, count * parts, 0},
                                .gpu_ns = {gpu_ns, count, 0},
                                .span_ns = {span_ns, count, 0},
                                .flags = {flags, count, 0},
                                .deadline_ns = {deadline_ns, count, 0},
                                .timeliness = {timeliness, count, 0}};
    window->next += (uint32_t)count;
    bars->frames += count;
    return send(bars, PT_RECORD(BARS, .bars = run), err);
}

static bool send_rows(struct pt_gfx_bars *bars, struct window *window, const struct pt_gfx_row *row,
                      const struct pt_gfx_row *end, struct pt_error *err)
{
    while (row < end) {
        size_t count = 0;
        while (row + count < end && row[count].sound && count < BATCH_FRAMES)
            count++;
        if (count && !send_run(bars, window, row, count, err))
            return false;
        window->next += !count;
        bars->unsound += !count;
        row += PT_MAX(count, 1);
    }
    return true;
}

/* For rows that share none with the dump before. Android's own count says how many came between;
 * without it, or after a reset, one stands for them all. */
static uint32_t count_lost(const struct window *window, const struct pt_gfx_window *printed,
                           size_t sound)
{
    const int64_t drawn = printed->totals.frames - window->rendered;
    if (window->rendered < 0 || drawn < (int64_t)sound)
        return 1;
    return (uint32_t)PT_MIN(drawn - (int64_t)sound, (UINT32_MAX - window->next) / 1024);
}

static bool add_window(struct pt_gfx_bars *bars, const struct pt_gfx_window *printed,
                       struct pt_error *err)
{
    const bool timed = printed->stats.count || !printed->table_columns;
    const pt_gfx_rows *rows = timed ? &printed->stats : &printed->table;
    const size_t parts = timed ? PT_GFX_STAGES : printed->table_columns;
    struct window *window = window_of(bars, printed, parts);
    if (!window)
        return PT_FAIL_MEMORY(err);
    /* Rows at the end that are not sound may yet be finished, so they wait for the next dump. */
    size_t first = 0, end = 0, sound = 0;
    uint64_t period_ns = window->sent.period_ns ? window->sent.period_ns : bars->period_ns;
    for (size_t i = 0; i < rows->count; i++) {
        const struct pt_gfx_row *row = &rows->items[i];
        first = timed && is_known(window, row) ? i + 1 : first;
        end = row->sound ? i + 1 : end;
        sound += row->sound;
        window->has_deadlines |= row->sound && row->deadline_ns;
        period_ns = row->sound && row->period_ns ? row->period_ns : period_ns;
    }
    for (size_t i = first; i < end; i++) {
        if (rows->items[i].sound) {
            window->vsync_ns = PT_MAX(window->vsync_ns, rows->items[i].vsync_ns);
            window->sync_ns = PT_MAX(window->sync_ns, rows->items[i].sync_ns);
            bars->newest_ns = PT_MAX(bars->newest_ns, rows->items[i].end_ns);
        }
    }
    const bool is_new = !window->sent.id;
    if (!is_new && !first && end)
        window->next += timed ? count_lost(window, printed, sound) : rows->count >= PT_GFX_RING;
    if (end)
        window->rendered = printed->totals.frames;
    window->unfinished = rows->count - end;
    window->dump = bars->dumps;
    if (bars->forgetting || (is_new && (first == end || (bars->following && printed->hidden))))
        return true;
    if (is_new && bars->windows == PT_MAX_WINDOWS)
        return pt_sink_too_many_windows(&bars->sink, err);
    const bool changed =
        is_new || window->sent.hidden != printed->hidden || window->sent.period_ns != period_ns;
    return (!is_new || introduce(bars, window, printed, parts, err)) &&
           (!changed || describe(bars, window, printed->hidden, period_ns, err)) &&
           (first == end || send_rows(bars, window, rows->items + first, rows->items + end, err));
}

static bool send_totals(const struct pt_gfx_bars *bars, const struct pt_gfx_process *process,
                        struct pt_error *err)
{
    char *keys[] = {"pid", "frames", "janky"};
    uint64_t counts[] = {process->pid, (uint64_t)process->totals.frames,
                         (uint64_t)process->totals.janky};
    const size_t count = process->totals.frames < 0 ? 1 : process->totals.janky < 0 ? 2 : 3;
    const struct pt_totals totals = {
        pt_id_of(process->pid, process->name), process->name, {keys, count, 0}, {counts, count, 0}};
    return send(bars, PT_RECORD(TOTALS, .totals = totals), err);
}

/* The process whose window drew for longest; without frames, the one that counted most. */
static const struct pt_gfx_process *find_app(const struct pt_gfx_bars *bars,
                                             const struct pt_gfx_dump *dump)
{
    const struct window *longest = NULL;
    const struct pt_gfx_process *app = NULL;
    PT_EACH (slot, &bars->known) {
        const struct window *window = slot->value;
        if (window && window->sent.id &&
            (!longest || window->drawn_ns > longest->drawn_ns ||
             (window->drawn_ns == longest->drawn_ns && window->sent.id < longest->sent.id)))
            longest = window;
    }
    PT_EACH (process, &dump->processes) {
        if (longest && process->pid == longest->pid)
            return process;
        if (!app || process->totals.frames > app->totals.frames)
            app = process;
    }
    return app;
}

bool pt_gfx_bars_add(struct pt_gfx_bars *bars, const struct pt_gfx_dump *dump, struct pt_error *err)
{
    const uint64_t unsound = bars->unsound, flagged = bars->flagged;
    bool ok = true;
    bars->dumps++;
    PT_EACH (window, &dump->windows)
        ok = ok && add_window(bars, window, err);
    /* A report shows only the first few, so those that drew nothing come last. */
    const struct pt_gfx_process *app = find_app(bars, dump);
    ok = ok && (bars->forgetting || !app || send_totals(bars, app, err));
    for (int idle = 0; idle < 2 && !bars->forgetting; idle++)
        PT_EACH (process, &dump->processes)
            if (ok && (process->totals.frames <= 0) == idle)
                ok = send_totals(bars, process, err);
    PT_EACH (slot, &bars->known) {
        struct window *window = slot->value;
        if (ok && bars->following && !dump->failed && window && window->sent.id &&
            !window->sent.hidden && window->dump != bars->dumps)
            ok = describe(bars, window, true, window->sent.period_ns, err);
    }
    return ok &&
           (bars->unsound == unsound ||
            pt_sink_remark(&bars->sink, err,
                           "Rows with damaged or impossible times are shown as gaps: %" PRIu64 ".",
                           bars->unsound)) &&
           (bars->flagged == flagged ||
            pt_sink_remark(&bars->sink, err,
                           "The figures include frames that Android flags as unusual, such as a "
                           "window's first: %" PRIu64 ".",
                           bars->flagged));
}

void pt_gfx_bars_free(struct pt_gfx_bars *bars)
{
    pt_map_free(&bars->known, free);
    pt_map_free(&bars->names, NULL);
}

static bool check_saved(const struct pt_gfx_dump *dump, struct pt_error *err)
{
    if (dump->processes.count || dump->windows.count)
        return true;
    return PT_FAIL(err,
                   "this gfxinfo dump is empty%s. With the app on the screen, save `adb shell "
                   "dumpsys gfxinfo PACKAGE framestats`",
                   dump->failed       ? ", since Android failed to dump the app"
                   : dump->no_process ? ", since the app was not running"
                                      : "");
}

static bool remark_on_saved(const struct pt_gfx_bars *bars, const struct pt_gfx_dump *dump,
                            struct pt_error *err)
{
    const struct pt_sink *sink = &bars->sink;
    size_t unfinished = 0;
    PT_EACH (slot, &bars->known)
        unfinished += slot->value ? ((const struct window *)slot->value)->unfinished : 0;
    return (!dump->failed ||
            pt_sink_remark(sink, err,
                           "Android failed to dump a process; it may have been busy.")) &&
           (bars->frames ||
            pt_sink_remark(sink, err,
                           "This dump lists no frames. Use the app, then save `adb shell dumpsys "
                           "gfxinfo PACKAGE framestats`; before Android 6, first turn on Profile "
                           "GPU rendering, \"In adb shell dumpsys gfxinfo\".")) &&
           (!unfinished ||
            pt_sink_remark(sink, err, "Unfinished or damaged rows at the end are left out: %zu.",
                           unfinished)) &&
           (!dump->guessed_columns ||
            pt_sink_remark(sink, err,
                           "Rows without a header were read by their number of columns."));
}

bool pt_gfx_read(const uint8_t *data, size_t size, const struct pt_sink *sink, struct pt_error *err)
{
    struct pt_gfx_dump dump;
    struct pt_gfx_bars bars = {.sink = *sink};
    const bool ok =
        pt_gfx_parse(data, size, &dump, err) && check_saved(&dump, err) &&
        pt_gfx_bars_add(&bars, &dump, err) &&
        (!dump.processes.count ||
         send(&bars, PT_RECORD(CAPTURE, .capture.app = find_app(&bars, &dump)->name), err)) &&
        remark_on_saved(&bars, &dump, err);
    pt_gfx_bars_free(&bars);
    pt_gfx_free(&dump);
    return ok;
}
