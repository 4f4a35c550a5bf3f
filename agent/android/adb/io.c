#include "agent/android/adb/io.h"

#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#define CUT "the connection was cut"

struct pt_adb_patience pt_adb_patience = {.timeout_s = 30};

void pt_adb_say(const char *line)
{
    if (pt_adb_patience.say)
        pt_adb_patience.say(line);
}

bool pt_adb_await(struct pollfd *source, uint64_t deadline_ns, struct pt_error *err)
{
    source->revents = 0;
    while (!source->revents && pt_now_ns() < deadline_ns) {
        int timeout_ms = PT_MIN(pt_ms_until(deadline_ns), 60000);
        if (!pt_adb_patience.wait)
            poll(source, 1, timeout_ms);
        else if (!pt_adb_patience.wait(source, 1, timeout_ms, err))
            return false;
    }
    return true;
}

bool pt_adb_sleep(int duration_ms, struct pt_error *err)
{
    return pt_adb_await(&(struct pollfd){.fd = -1}, pt_now_ns() + (uint64_t)duration_ms * PT_MS,
                        err);
}

static bool await_ready(int fd, short events, struct pt_error *err)
{
    struct pollfd source = {fd, events, 0};
    return pt_adb_await(&source, pt_now_ns() + pt_adb_patience.timeout_s * PT_SECOND, err) &&
           (source.revents || PT_FAIL(err, "no answer came in %u s", pt_adb_patience.timeout_s));
}

static bool connect_to(int fd, const struct addrinfo *address, struct pt_error *err)
{
    int cause = 0;
    fcntl(fd, F_SETFD, FD_CLOEXEC);
    fcntl(fd, F_SETFL, O_NONBLOCK);
    if (connect(fd, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS)
        return PT_FAIL_ERRNO(err, "cannot connect");
    if (!await_ready(fd, POLLOUT, err))
        return false;
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    errno = cause;
    if (cause)
        return PT_FAIL_ERRNO(err, "cannot connect");
    fcntl(fd, F_SETFL, 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return true;
}

int pt_adb_dial(const char *host, const char *port, struct pt_error *err)
{
    struct addrinfo *addresses;
    int fd = -1;
    int result =
        getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (result != 0) {
        pt_error_set(err, "cannot find %s: %s", host, gai_strerror(result));
        return -1;
    }
    for (const struct addrinfo *at = addresses; at && fd < 0; at = at->ai_next) {
        fd = socket(at->ai_family, SOCK_STREAM, 0);
        if (!connect_to(fd, at, err))
            pt_close(&fd);
    }
    freeaddrinfo(addresses);
    return fd;
}

bool pt_adb_send(int fd, const void *data, size_t size, struct pt_error *err)
{
    for (size_t done = 0; done < size;) {
        if (!await_ready(fd, POLLOUT, err))
            return false;
        ssize_t put = send(fd, (const uint8_t *)data + done, size - done, MSG_DONTWAIT);
        if (put < 0 && errno != EAGAIN && errno != EINTR)
            return PT_FAIL(err, CUT);
        done += put > 0 ? (size_t)put : 0;
    }
    return true;
}

ssize_t pt_adb_receive_some(int fd, void *data, size_t size, struct pt_error *err)
{
    while (await_ready(fd, POLLIN, err)) {
        ssize_t got = recv(fd, data, size, MSG_DONTWAIT);
        if (got >= 0 || (errno != EAGAIN && errno != EINTR))
            return got > 0 ? got : 0;
    }
    return -1;
}

bool pt_adb_receive(int fd, void *data, size_t size, struct pt_error *err)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = pt_adb_receive_some(fd, (uint8_t *)data + done, size - done, err);
        if (got <= 0)
            return got == 0 && PT_FAIL(err, CUT);
        done += (size_t)got;
    }
    return true;
}

bool pt_adb_read_all(int fd, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = read(fd, (uint8_t *)data + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}
