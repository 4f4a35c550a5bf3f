#include "report/parts.h"

#include "model/recording.h"

#include <string.h>

static const struct pt_part known[] = {
    {"app", "CPU work, recording",
     "The app's own CPU work and command recording: all the time in which no thread that renders "
     "is in one of the calls below. An app's own sleep counts here too.",
     PT_BAR_BLUE, "█", "#"},
    {"upload", "mapping, updates",
     "Allocating, mapping and flushing memory, and allocating and updating descriptors. Writes to "
     "memory that stays mapped are out of a layer's sight, and count as the app's.",
     PT_BAR_PURPLE, "╬", "%"},
    {"submit", "queueing work", "Inside vkQueueSubmit and vkQueueBindSparse.", PT_BAR_RED, "▒",
     "="},
    {"wait", "for GPU or present",
     "Waiting for fences, semaphores, queries or an idle queue, and inside acquire and present.",
     PT_BAR_ORANGE, "░", ":"},
};

struct pt_part pt_part_of(const struct pt_window *window, size_t index)
{
    static const char *const digits[PT_MAX_PARTS] = {"1", "2", "3", "4", "5", "6", "7", "8"};
    const char *id = window->parts.items[index];
    for (size_t i = 0; i < PT_COUNT(known); i++)
        if (strcmp(id, known[i].id) == 0)
            return known[i];
    return (struct pt_part){
        id, "", "", known[index % PT_COUNT(known)].style, digits[index], digits[index]};
}
