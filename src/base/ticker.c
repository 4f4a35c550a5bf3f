#include "base/ticker.h"

#include "base/file.h"

#include <poll.h>
#include <pthread.h>
#include <sys/socket.h>
#include <unistd.h>

static void *tick(void *context)
{
    struct pollfd other_end = {(int)(intptr_t)context, POLLIN, 0};
    while (poll(&other_end, 1, PT_TICK_MS) <= 0)
        send(other_end.fd, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    close(other_end.fd);
    return NULL;
}

int pt_ticker_start(struct pt_error *err)
{
    int ends[2];
    pthread_t thread;
    if (!pt_socket_pair(ends, err))
        return -1;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never used as a pointer
    if (pthread_create(&thread, NULL, tick, (void *)(intptr_t)ends[1]) == 0) {
        pthread_detach(thread);
        return ends[0];
    }
    pt_error_set(err, "cannot start a thread");
    close(ends[0]);
    close(ends[1]);
    return -1;
}

bool pt_ticker_take(int ticker)
{
    char ticks[4096];
    return recv(ticker, ticks, sizeof ticks, MSG_DONTWAIT) > 0;
}
