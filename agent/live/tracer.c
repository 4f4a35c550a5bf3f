#include "agent/live/tracer.h"

#include "agent/telemetry/kernel_file.h"
#include "base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

bool pt_sleep_bears_stop(pid_t pid, pid_t tid, struct pt_sleep *out)
{
    static const long restarted[] = {
        SYS_clock_nanosleep,
        SYS_flock,
        SYS_futex,
        SYS_nanosleep,
        SYS_ppoll,
        SYS_pselect6,
        SYS_restart_syscall,
        SYS_wait4,
        SYS_waitid,
#ifdef SYS_poll
        SYS_poll,
#endif
    };
    char text[256], *rest;
    if (!pt_kernel_read(AT_FDCWD, text, sizeof text, "/proc/%d/task/%d/syscall", pid, tid))
        return false;
    const long number = strtol(text, &rest, 10);
    if (rest == text)
        return false;
    for (int field = 0; field < 8; field++) /* six arguments, and these two */
        *out = (struct pt_sleep){out->address, strtoull(rest, &rest, 16)};
    /* A 32-bit app has other numbers. */
    if (sizeof(long) > 4 && out->stack <= UINT32_MAX)
        return false;
    for (size_t i = 0; i < PT_COUNT(restarted); i++)
        if (number == restarted[i])
            return true;
    return false;
}

static void explain_refusal(pid_t tid, struct pt_error *err)
{
    char status[4096] = "", scope[8] = "0";
    pt_kernel_read(AT_FDCWD, status, sizeof status, "/proc/%d/status", tid);
    pt_kernel_read(AT_FDCWD, scope, sizeof scope, "/proc/sys/kernel/yama/ptrace_scope");
    if (!*status || strstr(status, "\nState:\tZ"))
        return;
    if (!strstr(status, "\nTracerPid:\t0\n"))
        pt_error_set(err, "a debugger is attached to the app");
    else if (*scope > '1')
        pt_error_set(err, "kernel.yama.ptrace_scope is %c, and must be 0 or 1", *scope);
    else
        pt_error_set(err, "the system forbids ptrace on the app, as it does for a setuid program "
                          "and in some containers");
}

bool pt_tracer_stop(pid_t tid, const atomic_bool *gives_up, struct pt_stop *out,
                    struct pt_error *err)
{
    if (ptrace(PTRACE_SEIZE, tid, NULL, NULL) != 0) {
        if (errno != ESRCH)
            explain_refusal(tid, err);
        return false;
    }
    ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
    int status = 0;
    pid_t got;
    for (useconds_t pause_us = 20;
         (got = waitpid(tid, &status, __WALL | WNOHANG)) == 0 && !*gives_up;
         pause_us = PT_MIN(2 * pause_us, 500))
        usleep(pause_us);
    *out = (struct pt_stop){tid, status >> 16 == 0 ? WSTOPSIG(status) : 0};
    return got == tid && WIFSTOPPED(status);
}

void pt_tracer_resume(const struct pt_stop *stop)
{
    ptrace(PTRACE_DETACH, stop->tid, NULL, (long)stop->signal);
}
