#include "agent/app/reaper.h"

#include "agent/common/folders.h"
#include "base/clock.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t worker;

/* As a subreaper we inherit the children of any that ends, so repeating this reaches every
 * descendant. */
size_t pt_signal_children(int number)
{
    glob_t processes = {0};
    size_t count = 0;
    glob("/proc/[0-9]*", GLOB_NOSORT, NULL, &processes);
    for (size_t i = 0; i < processes.gl_pathc; i++) {
        pid_t pid = (pid_t)strtol(pt_path_base(processes.gl_pathv[i]), NULL, 10);
        pid_t reaped = waitpid(pid, NULL, WNOHANG); /* fails unless it is our child */
        count += reaped >= 0;
        if (reaped == 0 && kill(-pid, number) != 0)
            kill(pid, number);
    }
    globfree(&processes);
    return count;
}

void pt_end_children(int number)
{
    const uint64_t start_ns = pt_now_ns();
    /* A process that is stuck in its driver cannot be killed, and must not hold us. */
    while (pt_signal_children(number) && pt_now_ns() - start_ns < 5 * PT_SECOND) {
        usleep(5000);
        number = pt_now_ns() - start_ns < PT_SECOND ? 0 : SIGKILL;
    }
}

void pt_reaper_finish(void)
{
    pt_end_children(SIGTERM);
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
