#include "agent/android/frames.h"

#include "agent/android/packages.h"
#include "agent/android/phone.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "agent/live/copied_ring.h"
#include "base/clock.h"

#include <string.h>

/* Makes running apps read the system's properties again. */
#define POKE "service call activity 1599295570"

enum {
    FRAMESTATS_API = 23,
    NAMED_LAYERS_API = 24, /* before it, a SurfaceView's layer does not say whose it is */
    NEW_PS_API = 26,
    LOOK_MS = 1000,
};

static bool pass_on(void *context, const struct pt_record *record, struct pt_error *err)
{
    (void)context;
    (void)err;
    pt_channel_send(record);
    return true;
}

const struct pt_sink pt_host_sink = {pass_on, NULL};

bool pt_app_frames_begin(struct pt_app_frames *frames, const struct pt_sink *sink,
                         struct pt_error *err)
{
    struct pt_path period;
    frames->follows_foreground = !*frames->package.text;
    frames->bars = (struct pt_gfx_bars){*sink, .following = true};
    frames->surfaces = (struct pt_surfaces){*sink, .windows = &frames->bars.windows};
    if (!pt_phone_text(&period, err,
                       "dumpsys SurfaceFlinger --latency 2>/dev/null | { read line; echo $line; }"))
        return false;
    const uint64_t period_ns = strtoull(period.text, NULL, 10);
    frames->bars.period_ns = period_ns >= PT_MS && period_ns <= PT_SECOND ? period_ns : 0;
    return pt_phone.api >= FRAMESTATS_API ||
           (pt_undo_note(err, POKE) && pt_undo_set_property("debug.hwui.profile", "true", err) &&
            pt_phone_do(err, POKE "; true"));
}

/* With the screen off or locked there is none, and the last one stays. */
static bool find_foreground(struct pt_app_frames *frames, pt_bytes *text, struct pt_error *err)
{
    static const char *const services[] = {"activity activities", "window"};
    struct pt_package_name found = {""};
    for (size_t i = 0; i < PT_COUNT(services) && !*found.text; i++) {
        if (!pt_phone_read(text, err, "dumpsys %s; true", services[i]))
            return false;
        found = pt_foreground_of((char *)text->items);
    }
    if (*found.text && strcmp(found.text, frames->package.text) != 0) {
        frames->package = found;
        pt_channel_announce(pt_path_of("following %s", found.text).text);
    }
    return true;
}

static bool look(struct pt_app_frames *frames, pt_bytes *text, struct pt_error *err)
{
    pt_strings_free(&frames->processes);
    if (*frames->process)
        return pt_strings_add(&frames->processes, "%s",
                              pt_process_name(frames->package.text, frames->process).text) ||
               PT_FAIL_MEMORY(err);
    if (frames->follows_foreground && !find_foreground(frames, text, err))
        return false;
    return !*frames->package.text ||
           (pt_phone_read(text, err, "ps%s; true",
                          pt_phone.api >= NEW_PS_API ? " -A -o NAME" : "") &&
            (pt_processes_of(frames->package.text, (char *)text->items, &frames->processes) ||
             PT_FAIL_MEMORY(err)));
}

static bool ask(const struct pt_app_frames *frames, pt_bytes *text, struct pt_error *err)
{
    struct pt_path names = {""};
    PT_EACH (name, &frames->processes)
        names = pt_path_of("%s %s", names.text, pt_quoted(*name).text);
    return pt_phone_read(text, err,
                         "for name in%s; do dumpsys gfxinfo \"$name\" framestats; done; true",
                         names.text);
}

/* Layers that have had nothing to show are asked only when the list is. */
static bool ask_surfaces(struct pt_app_frames *frames, bool all, pt_bytes *text,
                         struct pt_error *err)
{
    struct pt_surfaces *surfaces = &frames->surfaces;
    if (pt_copied_ring_has_window()) /* our layer knows more of it */
        return pt_surfaces_list(surfaces, "", "", err);
    bool ok = !all || pt_phone.api < NAMED_LAYERS_API || !*frames->package.text ||
              (pt_phone_read(text, err, "dumpsys SurfaceFlinger --list; true") &&
               pt_surfaces_list(surfaces, (char *)text->items, frames->package.text, err));
    PT_EACH (surface, surfaces)
        if (ok && (all || surface->is_followed))
            ok = pt_phone_read(text, err, "dumpsys SurfaceFlinger --latency %s; true",
                               pt_quoted(surface->layer).text) &&
                 (pt_copied_ring_has_window() ||
                  pt_surfaces_add(surfaces, surface, (char *)text->items, pt_now_ns(), err));
    return ok;
}

bool pt_app_frames_poll(struct pt_app_frames *frames, struct pt_error *err)
{
    struct pt_gfx_dump dump = {0};
    pt_bytes text = {0};
    const bool looks = !frames->looked_ns || pt_now_ns() - frames->looked_ns > LOOK_MS * PT_MS;
    bool ok = true;
    if (looks) {
        ok = look(frames, &text, err);
        frames->looked_ns = pt_now_ns();
    }
    const uint64_t asked_ns = pt_now_ns();
    ok = ok && ask_surfaces(frames, looks, &text, err) &&
         (!frames->processes.count ||
          (ask(frames, &text, err) && pt_gfx_parse(text.items, text.count, &dump, err) &&
           pt_gfx_bars_add(&frames->bars, &dump, err)));
    /* With --process, an activity's views may be in a process that was not asked. */
    if (dump.processes.count && !dump.failed && !*frames->process)
        pt_surfaces_choose(&frames->surfaces, frames->bars.newest_ns);
    const bool ran = frames->runs;
    frames->runs = dump.processes.count || dump.windows.count || dump.failed;
    if (frames->runs)
        frames->gone_ns = 0;
    else if (ran)
        frames->gone_ns = pt_now_ns();
    ok = ok && (!frames->runs ||
                pt_surfaces_note_silence(&frames->surfaces, frames->bars.newest_ns, asked_ns, err));
    pt_gfx_free(&dump);
    PT_VEC_FREE(&text);
    return ok;
}

bool pt_app_frames_skip(struct pt_app_frames *frames, struct pt_error *err)
{
    frames->bars.forgetting = frames->surfaces.forgetting = true;
    const bool ok = pt_app_frames_poll(frames, err);
    frames->bars.forgetting = frames->surfaces.forgetting = false;
    return ok;
}

uint64_t pt_app_frames_count(const struct pt_app_frames *frames)
{
    return frames->bars.frames + frames->surfaces.frames;
}

void pt_app_frames_free(struct pt_app_frames *frames)
{
    pt_gfx_bars_free(&frames->bars);
    pt_strings_free(&frames->processes);
}
