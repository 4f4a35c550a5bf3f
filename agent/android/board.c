#include "agent/android/board.h"

#include "agent/android/adb/io.h"
#include "base/file.h"
#include "base/signals.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

struct forward {
    struct pt_adb_shell *shell;
    pt_bytes to_board, to_host;
    bool host_gone;
};

static bool from_host(struct forward *forward, struct pt_error *err)
{
    uint8_t buffer[1 << 17];
    ssize_t got = read(STDIN_FILENO, buffer, sizeof buffer);
    forward->host_gone = got <= 0;
    return pt_adb_shell_pack(forward->shell, buffer, got > 0 ? (size_t)got : 0,
                             &forward->to_board) ||
           PT_FAIL_MEMORY(err);
}

static void to_board(struct forward *forward)
{
    pt_bytes *bytes = &forward->to_board;
    ssize_t put = send(forward->shell->fd, bytes->items, bytes->count, MSG_DONTWAIT);
    if (put >= 0 || errno != EAGAIN)
        pt_bytes_consume(bytes, put >= 0 ? (size_t)put : bytes->count);
}

static bool from_board(struct forward *forward, struct pt_error *err)
{
    forward->to_host.count = 0;
    return pt_adb_shell_read(forward->shell, &forward->to_host, err) &&
           (pt_write_all(STDOUT_FILENO, forward->to_host.items, forward->to_host.count) ||
            PT_FAIL_ERRNO(err, "cannot write to passtime"));
}

bool pt_board_forward(struct pt_adb_shell *shell, const struct pt_adb *adb, struct pt_error *err)
{
    struct forward forward = {.shell = shell};
    bool ok = true;
    pt_adb_patience.wait = NULL;
    /* An old adbd can tell the agent of the host's end only by hanging up. */
    while (ok && !shell->ended && (shell->framed || !forward.host_gone)) {
        const bool sending = forward.to_board.count;
        struct pollfd sources[] = {{sending || forward.host_gone ? -1 : STDIN_FILENO, POLLIN, 0},
                                   {shell->fd, sending ? POLLIN | POLLOUT : POLLIN, 0},
                                   {pt_signals_fd(), POLLIN, 0}};
        poll(sources, PT_COUNT(sources), -1);
        if (sources[1].revents & POLLOUT)
            to_board(&forward);
        ok = (!pt_signals_take() || PT_FAIL(err, "interrupted")) &&
             (!sources[0].revents || from_host(&forward, err)) &&
             (!(sources[1].revents & ~POLLOUT) || from_board(&forward, err));
    }
    PT_VEC_FREE(&forward.to_board);
    PT_VEC_FREE(&forward.to_host);
    if (!ok || !shell->ended || shell->status == 0)
        return ok;
    if (shell->status < 0)
        return PT_FAIL(err, "%s", pt_adb_say_loss(adb));
    return PT_FAIL(err, "passtime-agent ended with status %d\n%s", shell->status,
                   shell->errors.message);
}
