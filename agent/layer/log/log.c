#include "agent/layer/log/log.h"

#include <stdarg.h>
#include <stdio.h>

static void release_secondaries(struct pt_command_log *log)
{
    PT_EACH (secondary, &log->secondaries)
        pt_log_release(*secondary);
    log->secondaries.count = 0;
}

struct pt_command_log *pt_log_renew(struct pt_command_log *log, const struct pt_keeper *keeper)
{
    struct pt_command_log *shared = log && log->users > 1 ? log : NULL;
    if (!log || shared)
        log = calloc(1, sizeof *log);
    if (!log)
        return NULL;
    pt_log_release(shared);
    release_secondaries(log);
    pt_arena_reset(&log->arena);
    log->arena.keeper = keeper;
    log->outline.count = 0;
    *log = (struct pt_command_log){.arena = log->arena,
                                   .end = &log->first,
                                   .outline = log->outline,
                                   .secondaries = log->secondaries,
                                   .users = 1};
    return log;
}

struct pt_command_log *pt_log_hold(struct pt_command_log *log)
{
    if (log)
        log->users++;
    return log;
}

void pt_log_release(struct pt_command_log *log)
{
    if (!log || --log->users > 0)
        return;
    release_secondaries(log);
    PT_VEC_FREE(&log->secondaries);
    PT_VEC_FREE(&log->outline);
    pt_arena_free(&log->arena);
    free(log);
}

void pt_log_obstruct(struct pt_command_log *log, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!*log->obstacle)
        vsnprintf(log->obstacle, sizeof log->obstacle, format, args);
    va_end(args);
}

void pt_log_add_secondary(struct pt_command_log *log, struct pt_command_log *secondary)
{
    if (!PT_APPEND(&log->secondaries, secondary)) {
        log->arena.is_broken = true;
        return;
    }
    pt_log_hold(secondary);
    log->suspends |= secondary->suspends;
    log->runs_once |= secondary->runs_once;
    pt_log_obstruct(log, "%s", secondary->obstacle);
}
