#include "base/signals.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static int channel[2] = {-1, -1};

static void on_signal(int number)
{
    int saved = errno;
    uint8_t byte = (uint8_t)number;
    /* A full socket already wakes the loop. */
    ssize_t ignored = write(channel[1], &byte, 1);
    (void)ignored;
    errno = saved;
}

bool pt_signals_start(struct pt_error *err)
{
    static const int caught[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCHLD};
    if (channel[0] < 0 && !pt_socket_pair(channel, err))
        return false;
    fcntl(channel[0], F_SETFL, O_NONBLOCK);
    fcntl(channel[1], F_SETFL, O_NONBLOCK);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_NOCLDSTOP};
    for (size_t i = 0; i < PT_COUNT(caught); i++) {
        /* Under nohup, a closed terminal is meant to end nothing. */
        if (caught[i] != SIGHUP || signal(SIGHUP, SIG_IGN) != SIG_IGN)
            sigaction(caught[i], &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    return true;
}

void pt_signals_wake(void)
{
    on_signal(SIGCHLD);
}

int pt_signals_fd(void)
{
    return channel[0];
}

int pt_signals_take(void)
{
    int ending = 0;
    uint8_t byte;
    while (read(channel[0], &byte, 1) == 1)
        if (byte != SIGCHLD)
            ending = byte;
    return ending;
}

void pt_signals_forget(void)
{
    pt_close(&channel[0]);
    pt_close(&channel[1]);
}
