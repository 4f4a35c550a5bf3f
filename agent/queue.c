/* A queue is a file that any user can lock. Each comer locks the byte at its time of arrival, waits
 * until no earlier byte is locked, and then locks byte 0. The kernel drops the locks of a process
 * that ends, however it does. Whoever uses one GPU shares the machine's queue with those who use
 * another, and has that GPU's queue alone. */
#include "agent/queue.h"

#include "agent/app/gpus.h"
#include "agent/common/channel.h"
#include "agent/common/setup.h"
#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    NOTE_BYTES = 160,
    UNANSWERED_CALLS = 3, /* a second apart, after which the host counts as suspended */
};

static int machine_queue = -1, gpu_queue = -1;
static struct pt_path chosen_gpu, activity; /* "" stands for all GPUs */

/* -1 if the file cannot be trusted or had. */
static int open_queue(const char *name)
{
    const int flags = O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    const char *folder = getenv("PASSTIME_QUEUE_FOLDER");
    struct pt_path path = pt_path_of("%s/passtime-%s.queue", folder ? folder : "/tmp", name);
    int fd = open(path.text, flags | O_CREAT | O_EXCL, 0600);
    if (fd >= 0)
        fchmod(fd, 0666);
    else
        fd = open(path.text, flags); /* O_CREAT is refused on another user's file in /tmp */
    struct stat status;
    if (fd >= 0 && (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink != 1))
        pt_close(&fd);
    if (fd < 0)
        pt_channel_announce(
            pt_path_of("cannot use %s, so other passtime runs will not wait for this one",
                       path.text)
                .text);
    return fd;
}

static bool lock(int fd, short type, off_t byte)
{
    return fcntl(fd, F_SETLK, &(struct flock){.l_type = type, .l_start = byte, .l_len = 1}) == 0 ||
           (errno != EAGAIN && errno != EACCES);
}

static bool is_first(int fd, short type, off_t arrival)
{
    struct flock earlier = {.l_type = type, .l_start = 1, .l_len = arrival - 1};
    return fcntl(fd, F_GETLK, &earlier) != 0 || earlier.l_type == F_UNLCK;
}

static bool await_turn(int fd, short type, struct pt_error *err)
{
    char told[NOTE_BYTES] = "";
    off_t arrival = (off_t)pt_now_ns();
    while (!lock(fd, type, arrival))
        arrival++;
    while (!is_first(fd, type, arrival) || !lock(fd, type, 0)) {
        char note[NOTE_BYTES] = "";
        if (pread(fd, note, sizeof note - 1, 0) <= 0 || !*note)
            snprintf(note, sizeof note, "another passtime has it");
        if (strcmp(note, told) != 0) {
            pt_channel_announce(pt_path_of("waiting for the GPU: %s", note).text);
            memcpy(told, note, sizeof told);
        }
        /* Seldom, since on a CPU driver each look disturbs the one who is measuring. */
        if (!pt_channel_wait(NULL, 0, 500, err))
            return false;
    }
    return true;
}

static bool join(int *fd, const char *name, short type, struct pt_error *err)
{
    if (*fd >= 0 || (*fd = open_queue(name)) < 0)
        return true;
    if (!await_turn(*fd, type, err))
        return false;
    char note[NOTE_BYTES] = "", since[16] = "";
    struct tm now;
    strftime(since, sizeof since, "%H:%M %Z", localtime_r(&(time_t){time(NULL)}, &now));
    const char *who = pt_agent_setup()->who;
    snprintf(note, sizeof note, "%.70s has it for %.50s, since %s", *who ? who : "someone",
             activity.text, since);
    /* Without the note, the others wait all the same. */
    pt_write_all(*fd, note, sizeof note);
    return true;
}

static bool enter(struct pt_error *err)
{
    const char *gpu = chosen_gpu.text;
    char name[16];
    snprintf(name, sizeof name, "gpu-%08x",
             (uint32_t)crc32_z(0, (const uint8_t *)gpu, strlen(gpu)));
    if (join(&machine_queue, "gpus", *gpu ? F_RDLCK : F_WRLCK, err) &&
        (!*gpu || join(&gpu_queue, name, F_WRLCK, err)))
        return true;
    pt_queue_leave();
    return false;
}

bool pt_queue_enter_for(const struct pt_target *target, struct pt_error *err)
{
    const struct pt_gpu *gpu;
    if (pt_agent_setup()->queue_role == PT_QUEUE_FOLLOWS)
        return true;
    if (!pt_gpu_chosen(&gpu, err))
        return false;
    chosen_gpu = gpu ? pt_path_of("%s %s", gpu->model, gpu->serial) : (struct pt_path){""};
    activity = pt_path_of("%.50s", *target->capture ? pt_path_base(target->capture)
                                   : target->sample || !target->argv.count
                                       ? "the sample"
                                       : pt_path_base(*target->argv.items));
    return enter(err);
}

static bool has_waiters(int fd, short type)
{
    struct flock others = {.l_type = type, .l_start = 1};
    return fd >= 0 && fcntl(fd, F_GETLK, &others) == 0 && others.l_type != F_UNLCK;
}

/* The host is called only while someone waits, so Ctrl-Z otherwise changes nothing. */
static bool is_kept_in_vain(void)
{
    static uint64_t looked_ns;
    if (pt_now_ns() - looked_ns < PT_SECOND)
        return false;
    looked_ns = pt_now_ns();
    return (has_waiters(gpu_queue, F_WRLCK) ||
            has_waiters(machine_queue, *chosen_gpu.text ? F_RDLCK : F_WRLCK)) &&
           pt_channel_call_host() >= UNANSWERED_CALLS;
}

static bool give_way(struct pt_error *err)
{
    pt_queue_leave();
    return pt_channel_await_host(err) && enter(err);
}

const struct pt_turns pt_queue_turns = {is_kept_in_vain, give_way};

bool pt_queue_yield(void)
{
    if (pt_agent_setup()->queue_role != PT_QUEUE_LEADS || is_kept_in_vain())
        pt_queue_leave();
    return machine_queue < 0;
}

void pt_queue_leave(void)
{
    pt_close(&gpu_queue);
    pt_close(&machine_queue);
}
