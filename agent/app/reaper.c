#include "agent/app/reaper.h"

#include "agent/app/descendants.h"
#include "agent/app/guard.h"
#include "agent/common/folders.h"
#include "base/clock.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t worker;

/* A guard gives its app time to end, and keeps that time itself. */
static bool is_guarding(void)
{
    pt_descendants all = pt_descendants_of(getpid());
    bool found = false;
    PT_EACH (process, &all)
        found |= process->parent == getpid() && strcmp(process->name, PT_GUARD_NAME) == 0;
    PT_VEC_FREE(&all);
    return found;
}

/* False once no child is left. As a subreaper we inherit the children of any that ends. */
static bool reap(void)
{
    pid_t reaped;
    while ((reaped = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return reaped == 0;
}

void pt_end_children(void)
{
    while (reap() && is_guarding())
        usleep(20000);
    /* A process that is stuck in its driver cannot be killed, and must not hold us. */
    const uint64_t start_ns = pt_now_ns();
    for (int number = SIGTERM; reap() && pt_now_ns() - start_ns < 5 * PT_SECOND; usleep(2000)) {
        if (number)
            pt_descendants_signal(getpid(), number);
        number = pt_now_ns() - start_ns < PT_SECOND ? 0 : SIGKILL;
    }
}

void pt_reaper_finish(void)
{
    pt_end_children();
    pt_work_folder_remove();
}

static void pass_on(int number)
{
    kill(worker, number);
}

static _Noreturn void look_after_worker(void)
{
    static const int passed[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < PT_COUNT(passed); i++)
        sigaction(passed[i], &(struct sigaction){.sa_handler = pass_on}, NULL);
    int status = 0;
    while (waitpid(worker, &status, 0) < 0 && errno == EINTR)
        continue;
    pt_reaper_finish();
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

bool pt_reaper_start(struct pt_error *err)
{
    pt_folders_prepare();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    worker = fork();
    if (worker < 0) {
        pt_reaper_finish();
        return PT_FAIL_ERRNO(err, "cannot fork");
    }
    if (worker > 0)
        look_after_worker();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    return true;
}
