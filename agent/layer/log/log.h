/* A copy of one recording of a command buffer. It changes only while the app records, on the thread
 * that does so. Submits and primaries share it, so it outlives the buffer's next reset. */
#ifndef PT_LAYER_LOG_H
#define PT_LAYER_LOG_H
#include "agent/layer/core/arena.h"
#include "agent/layer/log/entry.h"

struct pt_command_log {
    struct pt_arena arena;
    const struct pt_log_entry **end; /* where the next entry is linked in */
    const struct pt_log_entry *first;
    PT_VEC(const struct pt_log_entry *) outline;
    PT_VEC(struct pt_command_log *) secondaries; /* in the order of their use */
    atomic_uint users;

    VkCommandBufferBeginInfo begin; /* with the flags that the driver got */
    uint32_t draws;                 /* commands, without those of its secondaries */
    bool suspends;                  /* a pass, or resumes one; itself or in a secondary */
    bool runs_once;
    /* Why no variant can be made of it, as a phrase such as "uses vkCmdFoo, which…"; or "". */
    char obstacle[160];
};

/* The entry's arguments are left to fill in. NULL when out of memory. */
static inline void *pt_log_add(struct pt_command_log *log, enum pt_vk_command command, size_t size)
{
    struct pt_log_entry *entry = pt_arena_take(&log->arena, size);
    if (entry) {
        *entry = (struct pt_log_entry){.command = command};
        *log->end = entry;
        log->end = &entry->next;
    }
    return entry;
}

/* Lets go of `log`, which may be NULL, and gives an empty one; with its memory, if nothing else
 * uses it. NULL, with `log` still held, when out of memory. */
struct pt_command_log *pt_log_renew(struct pt_command_log *log, const struct pt_keeper *keeper);
struct pt_command_log *pt_log_hold(struct pt_command_log *log); /* both accept NULL */
void pt_log_release(struct pt_command_log *log);
/* Keeps the first reason. */
void pt_log_obstruct(struct pt_command_log *log, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void pt_log_add_secondary(struct pt_command_log *log, struct pt_command_log *secondary);
#endif
