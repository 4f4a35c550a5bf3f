#include "agent/janitor.h"

#include "base/clock.h"
#include "base/xdg.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static struct pt_path cache, work;
static struct pt_error no_work_because;
static pid_t worker;

const char *pt_cache_folder(void)
{
    return cache.text;
}

const char *pt_work_folder(struct pt_error *err)
{
    if (!*work.text)
        *err = no_work_because;
    return *work.text ? work.text : NULL;
}

/* A living agent holds a lock on its folder. Any other was left by a power cut, or by a kill of
 * both processes at once; the age spares one that has only just been made. */
static void sweep(void)
{
    DIR *folder = opendir(cache.text);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, "work-", 5) != 0)
            continue;
        struct pt_path path = pt_path_of("%s/%s", cache.text, entry->d_name);
        struct stat status;
        int fd = open(path.text, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (fd >= 0 && fstat(fd, &status) == 0 && status.st_mtime < time(NULL) - 2 &&
            flock(fd, LOCK_EX | LOCK_NB) == 0)
            pt_folder_remove(path.text);
        pt_close(&fd);
    }
    if (folder)
        closedir(folder);
}

static bool make_work_folder(struct pt_error *err)
{
    cache = pt_xdg_path(PT_XDG_CACHE, "");
    /* The Vulkan loader's search paths have no way to escape it. */
    if (strchr(cache.text, ':'))
        return PT_FAIL(err, "the cache folder %s has a colon in its name", cache.text);
    if (!pt_xdg_make(PT_XDG_CACHE, err))
        return false;
    sweep();
    struct pt_path made = pt_path_of("%s/work-XXXXXX", cache.text);
    if (!mkdtemp(made.text))
        return PT_FAIL_ERRNO(err, "cannot write in %s", cache.text);
    work = made;
    /* The descriptor stays open in both processes until they end. */
    flock(open(work.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC), LOCK_EX);
    return true;
}

/* Reaps the children that have ended, signals the rest, and counts both. As a subreaper we
 * inherit the children of any that ends, so repeating this reaches every descendant. */
static size_t signal_children(int number)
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

void pt_end_children(void)
{
    const uint64_t start_ns = pt_now_ns();
    int number = SIGTERM;
    /* A process that is stuck in its driver cannot be killed, and must not hold us. */
    while (signal_children(number) && pt_now_ns() - start_ns < 5 * PT_SECOND) {
        usleep(5000);
        number = pt_now_ns() - start_ns < PT_SECOND ? 0 : SIGKILL;
    }
}

void pt_janitor_finish(void)
{
    pt_end_children();
    if (*work.text)
        pt_folder_remove(work.text);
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
    pt_janitor_finish();
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WEXITSTATUS(status));
}

bool pt_janitor_start(struct pt_error *err)
{
    if (!make_work_folder(&no_work_because))
        pt_error_append(&no_work_because, "; set XDG_CACHE_HOME to a folder for captures");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    worker = fork();
    if (worker < 0) {
        pt_janitor_finish();
        return PT_FAIL_ERRNO(err, "cannot fork");
    }
    if (worker > 0)
        look_after_worker();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    return true;
}
