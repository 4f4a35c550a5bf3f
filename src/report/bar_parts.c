#include "report/bar_parts.h"

#include <string.h>

enum {
    OWN_PARTS = 4,
    CLASSIC_DRAW_STAGES = 5,
};

#define PART(id, brief, style, shade, letter, description)                                         \
    {                                                                                              \
        id, brief, description, PT_BAR_##style, shade, letter, 0, 1                                \
    }

static const struct pt_part known[] = {
    PART("app", "CPU work, recording", BLUE, "█", "#",
         "The app's own CPU work and command recording: all the time in which no thread that "
         "renders "
         "is in one of the calls below. An app's own sleep counts here too."),
    PART("upload", "mapping, updates", PURPLE, "╬", "%",
         "Creating images, buffers and swapchains; allocating, mapping and flushing memory; "
         "allocating and updating descriptors. Writes "
         "to memory that stays mapped cannot be seen by a layer, and count as the app's work."),
    PART("submit", "queueing work", RED, "▒", "=", "Inside vkQueueSubmit and vkQueueBindSparse."),
    PART("wait", "for GPU or present", ORANGE, "░", ":",
         "Waiting for fences, semaphores, queries or an idle queue, and inside acquire and "
         "present."),
    PART("compile", "pipelines", YELLOW, "▓", "@",
         "Creating pipelines and shaders, on a thread that makes frames."),

    PART("delay", "after vsync", TEAL, "▓", "@",
         "Misc and vsync delay: the UI thread was busy with other work when the frame should have "
         "begun."),
    PART("input", "handlers", GREEN, "╪", "i",
         "Input handling: the app's callbacks for input events."),
    PART("animation", "", EMERALD, "╫", "a",
         "Animation: running the animators. The phone's own bars join this with input."),
    PART("layout", "measure", LIME, "┼", "+", "Measure and layout of the views."),
    PART("draw", "recording", BLUE, "█", "#",
         "Draw: recording the views' display lists. The wait for the render thread is left out, as "
         "on the phone."),
    PART("sync", "and upload", SKY, "╬", "%",
         "Sync and upload: handing the frame to the render thread, and bitmaps to the GPU."),
    PART("issue", "commands", RED, "▒", "=",
         "Command issue: the render thread sends the drawing commands to the driver."),
    PART(
        "swap", "buffers", ORANGE, "░", ":",
        "Swap buffers: handing the frame over; from Android 12 on, until the GPU has finished it."),

    PART("Draw", "UI thread", BLUE, "█", "#",
         "The UI thread's work, up to recording the display lists."),
    PART("Prepare", "sync, upload", PURPLE, "╬", "%",
         "Handing the frame to the render thread, and bitmaps to the GPU."),
    PART("Process", "issue commands", RED, "▒", "=",
         "Sending the drawing commands to the driver. Google's legend for the bars on the phone "
         "calls this one Execute."),
    PART("Execute", "swap buffers", ORANGE, "░", ":",
         "Swapping buffers, with any wait for the GPU. Google's legend for the bars on the phone "
         "calls this one Process."),

    PART(
        "queue", "no buffer yet", BLUE, "█", "#",
        "The app had not queued the next buffer yet. An app that paces its frames names a time for "
        "each buffer; then this lasts until that time, or until the buffer was ready."),
    PART("render", "GPU not done", RED, "▒", "=",
         "The buffer was queued, and the GPU had not finished it. Work that the GPU did while the "
         "frame before was still to be shown cannot be seen."),
    PART("display", "ready, waiting", ORANGE, "░", ":",
         "The buffer was ready, and waited for SurfaceFlinger and the display."),

    PART("frame", "start to end", BLUE, "█", "#",
         "For an app, from its start on the frame until it was handed over and the GPU had "
         "finished it. For SurfaceFlinger, until it was on the screen."),
};

static struct pt_part part_of(const char *id, size_t first, size_t count)
{
    static const char *const digits[PT_MAX_PARTS] = {"1", "2", "3", "4", "5", "6", "7", "8"};
    struct pt_part part = {id, "", "", known[first % OWN_PARTS].style, digits[first], digits[first],
                           0,  0};
    for (size_t i = 0; i < PT_COUNT(known); i++)
        if (strcmp(id, known[i].id) == 0)
            part = known[i];
    part.first = first;
    part.count = count;
    return part;
}

struct pt_parts pt_parts_of(const struct pt_trace *trace, const struct pt_window *window)
{
    static const char *const sources[] = {
        [PT_FROM_LAYER] = "",
        [PT_FROM_FRAMESTATS] = "gfxinfo, with the stages of Android 6 and later",
        [PT_FROM_TABLE] = "gfxinfo, in classic colours, named as in its table",
        [PT_FROM_SURFACE] = "SurfaceFlinger, which sees no CPU or GPU time, pass or dropped frame",
        [PT_FROM_TIMELINE] = "SurfaceFlinger's frame timeline",
        [PT_FROM_COMPOSITOR] = "SurfaceFlinger's frame timeline"};
    if (trace->classic && window->source == PT_FROM_FRAMESTATS &&
        window->parts.count == CLASSIC_DRAW_STAGES + 3)
        return (struct pt_parts){{part_of("Draw", 0, CLASSIC_DRAW_STAGES),
                                  part_of("Prepare", CLASSIC_DRAW_STAGES, 1),
                                  part_of("Process", CLASSIC_DRAW_STAGES + 1, 1),
                                  part_of("Execute", CLASSIC_DRAW_STAGES + 2, 1)},
                                 4,
                                 sources[PT_FROM_TABLE]};
    struct pt_parts parts = {.count = window->parts.count, .source = sources[window->source]};
    for (size_t i = 0; i < parts.count; i++)
        parts.items[i] = part_of(window->parts.items[i], i, 1);
    return parts;
}

double pt_part_time_ns(const struct pt_part *part, const struct pt_bar *bar)
{
    double sum_ns = 0;
    for (size_t i = 0; i < part->count; i++)
        sum_ns += bar->parts_ns[part->first + i];
    return sum_ns;
}

double pt_part_sum(const struct pt_part *part, const double *figures)
{
    double sum = 0;
    for (size_t i = 0; i < part->count; i++)
        sum += figures[part->first + i];
    return sum;
}
