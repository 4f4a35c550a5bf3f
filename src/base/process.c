#include "base/process.h"

#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns only on failure, with errno set. */
static void become(const struct pt_spawn *spawn)
{
    /* Ctrl-C is for us to act on. Blocked, it also stays away from a handler that the child sets.
     */
    sigset_t typed;
    sigemptyset(&typed);
    sigaddset(&typed, SIGINT);
    sigaddset(&typed, SIGQUIT);
    if (!spawn->keeps_terminal)
        setsid();
    else if (!spawn->takes_keys)
        sigprocmask(SIG_BLOCK, &typed, NULL);
    pt_die_with_parent(spawn->death_signal);
    signal(SIGPIPE, SIG_DFL);
    for (int stream = 0; stream < 3; stream++) {
        int fd = spawn->streams[stream];
        if (dup2(fd >= 0 ? fd : open("/dev/null", O_RDWR | O_CLOEXEC), stream) < 0)
            return;
    }
    if (spawn->cwd && *spawn->cwd && chdir(spawn->cwd) != 0)
        return;
    for (size_t i = 0; spawn->env && i < spawn->env->count; i++) {
        char *change = spawn->env->items[i];
        if ((strchr(change, '=') ? putenv(change) : unsetenv(change)) != 0)
            return;
    }
    execvp(spawn->argv[0], spawn->argv);
}

pid_t pt_process_start(const struct pt_spawn *spawn, struct pt_error *err)
{
    int report[2]; /* carries errno from a failed start; a good one closes it */
    pid_t pid = -1;
    if (pt_socket_pair(report, err)) {
        pid = fork();
        if (pid == 0)
            become(spawn);
        int cause = errno;
        if (pid == 0)
            _exit(pt_write_all(report[1], &cause, sizeof cause) ? 126 : 127);
        close(report[1]);
        if (pid > 0 && read(report[0], &cause, sizeof cause) > 0) {
            waitpid(pid, NULL, 0);
            pid = -1;
        }
        close(report[0]);
        errno = cause;
    }
    if (pid < 0)
        pt_error_errno(err, "cannot start %s", spawn->argv[0]);
    return pid;
}

void pt_process_describe_end(int wait_status, struct pt_error *err)
{
    if (!WIFSIGNALED(wait_status)) {
        pt_error_append(err, "exited with code %d", WEXITSTATUS(wait_status));
        return;
    }
    int number = WTERMSIG(wait_status);
    bool fault = number == SIGSEGV || number == SIGABRT || number == SIGBUS || number == SIGILL ||
                 number == SIGFPE;
    pt_error_append(err, "%s signal %d (%s)", fault ? "crashed with" : "was ended by", number,
                    strsignal(number));
}

bool pt_locate_own(const char *name, struct pt_path *out, struct pt_error *err)
{
    struct pt_path self;
    if (!pt_own_program(&self))
        return PT_FAIL_ERRNO(err, "cannot find this program's own folder");
    int length = (int)(pt_path_base(self.text) - self.text);
    const struct pt_path places[] = {
        pt_path_of("%.*s%s", length, self.text, name),
        pt_path_of("%.*s../libexec/passtime/%s", length, self.text, name),
        pt_path_of("%s/%s", PT_LIBEXEC_DIR, name),
    };
    for (size_t i = 0; i < PT_COUNT(places); i++)
        if (realpath(places[i].text, out->text))
            return true;
    return PT_FAIL(err, "%s is missing from %.*s; build or install passtime again", name, length,
                   self.text);
}

static bool is_executable(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

struct pt_path pt_program_find(const char *name, const char *folders)
{
    if (strchr(name, '/'))
        return pt_path_of("%s", is_executable(name) ? name : "");
    for (const char *rest = folders ? folders : getenv("PATH"); rest && *rest;) {
        const int length = (int)strcspn(rest, ":");
        const struct pt_path path = pt_path_of("%.*s%s%s", length, rest, length ? "/" : "", name);
        if (is_executable(path.text))
            return path;
        rest += length + (rest[length] == ':');
    }
    return (struct pt_path){""};
}
