#include "agent/layer/live/ring.h"

#include "agent/common/socket.h"
#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/live/courier.h"
#include "base/clock.h"
#include "base/system.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

struct pt_live_ring *pt_live_ring;
static int connection = -1;
static bool tried;

static void note_exit(void)
{
    if (!pt_live_ring)
        return;
    PT_RING_SET(pt_live_ring->exited_ns, pt_now_ns());
    pt_courier_await();
}

static void leave_to_parent(void)
{
    if (pt_live_ring)
        munmap(pt_live_ring, sizeof *pt_live_ring);
    pt_live_ring = NULL;
    pt_close(&connection);
    tried = false;
}

static void watch_process(void)
{
    pthread_atfork(NULL, NULL, leave_to_parent);
    (void)atexit(note_exit);
}

static bool hand_over(int memory, struct pt_error *err)
{
    const char *fifo = pt_setup()->records;
    struct sockaddr_un address;
    int folder = pt_socket_address(
        pt_path_of("%.*s" PT_RING_SOCKET, (int)(pt_path_base(fifo) - fifo), fifo).text, &address);
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof memory)] = {0};
    const struct msghdr message = {.msg_iov = &(struct iovec){"", 1},
                                   .msg_iovlen = 1,
                                   .msg_control = control,
                                   .msg_controllen = sizeof control};
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    *header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof memory), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &memory, sizeof memory);
    connection = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    const bool ok =
        (connection >= 0 && connect(connection, (struct sockaddr *)&address, sizeof address) == 0 &&
         sendmsg(connection, &message, MSG_NOSIGNAL) == 1) ||
        PT_FAIL_ERRNO(err, "cannot reach the agent's socket");
    pt_close(&folder);
    if (!ok)
        pt_close(&connection);
    return ok;
}

static bool share(struct pt_error *err)
{
    /* This is built for Android too, whose library lacks memfd_create before version 11. */
    int memory = (int)syscall(SYS_memfd_create, "passtime", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    void *mapped = MAP_FAILED;
    if (memory >= 0 && ftruncate(memory, sizeof *pt_live_ring) == 0 &&
        fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK) == 0)
        mapped = mmap(NULL, sizeof *pt_live_ring, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (mapped == MAP_FAILED)
        pt_error_set(err, "cannot make shared memory: %s", strerror(errno));
    else if (hand_over(memory, err))
        pt_live_ring = mapped;
    else
        munmap(mapped, sizeof *pt_live_ring);
    pt_close(&memory);
    return pt_live_ring;
}

static bool send_by_courier(struct pt_error *err)
{
    void *mapped = mmap(NULL, sizeof *pt_live_ring, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED)
        return PT_FAIL_MEMORY(err);
    if (pt_courier_start(mapped, err))
        pt_live_ring = mapped;
    else
        munmap(mapped, sizeof *pt_live_ring);
    return pt_live_ring;
}

struct pt_live_ring *pt_live_ring_open(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    struct pt_error err;
    if (tried)
        return pt_live_ring;
    tried = true;
    pthread_once(&once, watch_process);
    if (!(*pt_setup()->listener ? send_by_courier(&err) : share(&err))) {
        pt_error_prefix(&err, "The frames of %s are missing", program_invocation_short_name);
        pt_output_send(PT_RECORD(REMARK, .remark = {PT_UNFOLLOWED_REMARK, err.message}));
    }
    return pt_live_ring;
}
