#include "android/surfaces.h"

#include "base/clock.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define VIEW "SurfaceView"
#define WRAPPER "RequestedLayerState{" /* round each name, from Android 15 on */

enum {
    MOST_BUFFERS = 128, /* that SurfaceFlinger keeps of a layer */
    SEVERAL = 10,       /* more than can be on their way to the screen */
    HANG_MS = 500,
    PARTS = 3,
};

struct buffer {
    uint64_t queued_ns; /* or the time that the app asked for */
    uint64_t shown_ns, ready_ns;
};

struct history {
    uint64_t period_ns;
    size_t count;
    struct buffer items[MOST_BUFFERS]; /* by rising `shown_ns` */
};

static bool send(const struct pt_surfaces *surfaces, const struct pt_record *record,
                 struct pt_error *err)
{
    return surfaces->sink.take(surfaces->sink.context, record, err);
}

/* ---- Layers ---- */

/* From Android 15 on, a name may begin with a hash. */
static const char *title_of(const char *layer)
{
    const size_t digits = strspn(layer, "0123456789abcdef");
    return digits && layer[digits] == ' ' ? layer + digits + 1 : layer;
}

/* "PACKAGE/ACTIVITY#1", "SurfaceView - PACKAGE/ACTIVITY#1" or "SurfaceView[PACKAGE/ACTIVITY]#1".
 * Other layers with the package in their name only frame or back such a one. */
static bool is_of_package(const char *title, const char *package)
{
    const size_t length = strlen(package);
    if (pt_starts_with(title, VIEW " - ") || pt_starts_with(title, VIEW "["))
        title += strlen(VIEW) + strspn(title + strlen(VIEW), " -[");
    return length && strncmp(title, package, length) == 0 && title[length] &&
           strchr("/]", title[length]);
}

/* Cuts the name out of a line of the list. */
static char *unwrap(char *line)
{
    char *name = line + strspn(line, " \t");
    if (!pt_starts_with(name, WRAPPER))
        return name;
    name += strlen(WRAPPER);
    char *number = strrchr(name, '#');
    if (number)
        number[1 + strspn(number + 1, "0123456789")] = '\0';
    return name;
}

static void note_layer(struct pt_surfaces *surfaces, const char *layer)
{
    size_t at = 0;
    while (at < surfaces->count && strcmp(surfaces->items[at].layer, layer) != 0)
        at++;
    if (at == PT_MAX_SURFACES)
        return;
    struct pt_surface *surface = &surfaces->items[at];
    if (at == surfaces->count) {
        surfaces->count++;
        *surface = (struct pt_surface){.is_view = pt_starts_with(title_of(layer), VIEW)};
        snprintf(surface->layer, sizeof surface->layer, "%s", layer);
    }
    surface->is_listed = true;
}

static bool describe(const struct pt_surfaces *surfaces, const struct pt_surface *surface,
                     struct pt_error *err)
{
    static char *parts[PARTS] = {"queue", "render", "display"};
    return send(surfaces,
                PT_RECORD(WINDOW, .window = {surface->window,
                                             (char *)title_of(surface->layer),
                                             {parts, PARTS, 0},
                                             .period_ns = surface->period_ns,
                                             .source = PT_FROM_SURFACE,
                                             .hidden = !surface->is_listed}),
                err);
}

/* With a time of 0, it takes back the one that was sent. */
static bool send_hang(const struct pt_surfaces *surfaces, struct pt_surface *surface,
                      uint64_t time_ns, struct pt_error *err)
{
    uint64_t end_ns = surface->shown_ns + time_ns, parts_ns[PARTS] = {time_ns};
    const size_t count = time_ns != 0;
    if (!count && !surface->hangs)
        return true;
    surface->hangs = count;
    return send(surfaces,
                PT_RECORD(BARS, .bars = {surface->window,
                                         surface->next,
                                         {&end_ns, count, 0},
                                         {parts_ns, count * PARTS, 0},
                                         .tentative = true,
                                         .unfinished = true}),
                err);
}

bool pt_surfaces_list(struct pt_surfaces *surfaces, const char *text, const char *package,
                      struct pt_error *err)
{
    char line[sizeof surfaces->items->layer];
    size_t kept = 0;
    bool ok = true;
    PT_EACH (surface, surfaces)
        surface->is_listed = false;
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\r\n");
        if (length >= sizeof line)
            continue;
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        const char *layer = unwrap(line);
        if (is_of_package(title_of(layer), package))
            note_layer(surfaces, layer);
    }
    PT_EACH (surface, surfaces) {
        if (surface->is_listed)
            surfaces->items[kept++] = *surface;
        else if (surface->window)
            ok = ok && describe(surfaces, surface, err);
    }
    surfaces->count = kept;
    return ok;
}

/* ---- Buffers ---- */

/* Returns how many the line has, or 0 if it has anything else. */
static size_t read_numbers(const char *line, int64_t numbers[3])
{
    size_t count = 0;
    for (char *end; *(line += strspn(line, " \t")) && !strchr("\r\n", *line); line = end) {
        if (count == 3 || !strchr("-0123456789", *line))
            return 0;
        numbers[count++] = strtoll(line, &end, 10);
        if (end == line)
            return 0;
    }
    return count;
}

/* A time is 0 in an unused row or for a dropped buffer, and INT64_MAX while it is yet to come. */
static void read_history(const char *text, struct history *out)
{
    out->period_ns = out->count = 0;
    for (; *text; text += strcspn(text, "\n"), text += *text == '\n') {
        int64_t row[3];
        const size_t count = read_numbers(text, row);
        if (count == 1 && row[0] >= (int64_t)PT_MS && row[0] <= (int64_t)PT_SECOND)
            out->period_ns = (uint64_t)row[0];
        if (count == 3 && row[1] > 0 && row[1] < INT64_MAX && out->count < MOST_BUFFERS &&
            (!out->count || (uint64_t)row[1] > PT_LAST(out)->shown_ns))
            out->items[out->count++] = (struct buffer){
                (uint64_t)PT_MAX(row[0], 0), (uint64_t)row[1], (uint64_t)PT_MAX(row[2], 0)};
    }
}

/* Sends a bar for each buffer after the first. */
static bool send_bars(struct pt_surfaces *surfaces, struct pt_surface *surface,
                      const struct buffer *buffers, size_t count, struct pt_error *err)
{
    uint64_t end_ns[MOST_BUFFERS], parts_ns[MOST_BUFFERS * PARTS];
    for (size_t i = 0; i < count; i++) {
        const struct buffer *buffer = &buffers[i + 1];
        const uint64_t start_ns = buffers[i].shown_ns;
        const uint64_t ready_ns = PT_MIN(PT_MAX(buffer->ready_ns, start_ns), buffer->shown_ns);
        const uint64_t queued_ns = PT_MIN(PT_MAX(buffer->queued_ns, start_ns), ready_ns);
        end_ns[i] = buffer->shown_ns;
        parts_ns[i * PARTS] = queued_ns - start_ns;
        parts_ns[i * PARTS + 1] = ready_ns - queued_ns;
        parts_ns[i * PARTS + 2] = buffer->shown_ns - ready_ns;
    }
    const struct pt_bars bars = {surface->window,
                                 surface->next,
                                 {end_ns, count, 0},
                                 .parts_ns = {parts_ns, count * PARTS, 0}};
    surface->next += (uint32_t)count;
    surface->hangs = false;
    surfaces->frames += count;
    return send(surfaces, PT_RECORD(BARS, .bars = bars), err);
}

bool pt_surfaces_add(struct pt_surfaces *surfaces, struct pt_surface *surface, const char *text,
                     uint64_t now_ns, struct pt_error *err)
{
    struct history history;
    read_history(text, &history);
    if (!history.count || PT_LAST(&history)->shown_ns <= surface->shown_ns)
        return true;
    if (history.count >= SEVERAL)
        surface->recent_ns = history.items[history.count - SEVERAL].shown_ns;
    surface->is_followed |= surface->is_view;
    if (!surface->is_followed && !surfaces->forgetting)
        return true;
    size_t first = 0;
    while (history.items[first].shown_ns < surface->shown_ns)
        first++;
    const bool has_lost = surface->window && history.items[first].shown_ns != surface->shown_ns;
    const size_t count = history.count - 1 - first;
    const bool changed = !surface->window || surface->period_ns != history.period_ns;
    surface->shown_ns = PT_LAST(&history)->shown_ns;
    surface->heard_ns = now_ns;
    surface->next += has_lost;
    if (surfaces->forgetting || !count)
        return true;
    if (!surface->window && *surfaces->windows >= PT_MAX_WINDOWS)
        return pt_sink_too_many_windows(&surfaces->sink, err);
    if (!surface->window) {
        surface->window = ++*surfaces->windows;
        surface->next = 1;
    }
    surface->period_ns = history.period_ns;
    return (!changed || describe(surfaces, surface, err)) &&
           send_bars(surfaces, surface, &history.items[first], count, err);
}

void pt_surfaces_choose(struct pt_surfaces *surfaces, uint64_t views_ns)
{
    PT_EACH (surface, surfaces) {
        if (surface->is_followed || surface->recent_ns <= views_ns)
            continue;
        surface->is_followed = true;
        surface->shown_ns = PT_MAX(surface->shown_ns, views_ns);
    }
}

bool pt_surfaces_note_silence(struct pt_surfaces *surfaces, uint64_t views_ns, uint64_t now_ns,
                              struct pt_error *err)
{
    uint64_t newest_ns = views_ns;
    bool ok = true;
    PT_EACH (surface, surfaces)
        newest_ns = PT_MAX(newest_ns, surface->shown_ns);
    PT_EACH (surface, surfaces) {
        const uint64_t time_ns = pt_excess(now_ns, surface->heard_ns);
        const bool hangs = surface->shown_ns == newest_ns && time_ns >= HANG_MS * PT_MS;
        ok = ok && (!surface->window || send_hang(surfaces, surface, hangs ? time_ns : 0, err));
    }
    return ok;
}
