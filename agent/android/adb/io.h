/* Sockets, with a time limit on each wait. For the main thread only. */
#ifndef PT_ADB_IO_H
#define PT_ADB_IO_H
#include "base/error.h"

#include <poll.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

/* Polls like poll(2), and may return early. False, with *err set, gives up the whole operation. */
typedef bool pt_adb_waiter(struct pollfd *sources, size_t count, int timeout_ms,
                           struct pt_error *err);

/* How all of this library waits. The caller may change them at any time. */
extern struct pt_adb_patience {
    pt_adb_waiter *wait;           /* NULL for a plain poll */
    uint32_t timeout_s;            /* of silence, after which the device counts as lost */
    uint32_t for_user_s;           /* for the user to accept our key, or to free the device */
    void (*say)(const char *line); /* tells the user what we wait for; may be NULL */
} pt_adb_patience;

void pt_adb_say(const char *line);
bool pt_adb_sleep(int duration_ms, struct pt_error *err);
/* Waits for the events until the deadline, and leaves `revents` 0 if they did not come. */
bool pt_adb_await(struct pollfd *source, uint64_t deadline_ns, struct pt_error *err);

/* -1, with *err and errno set, on failure. */
int pt_adb_dial(const char *host, const char *port, struct pt_error *err);

bool pt_adb_send(int fd, const void *data, size_t size, struct pt_error *err);
/* Waits for some bytes. 0 at the stream's end; -1, with *err set, on failure. */
ssize_t pt_adb_receive_some(int fd, void *data, size_t size, struct pt_error *err);
bool pt_adb_receive(int fd, void *data, size_t size, struct pt_error *err);

/* For the threads: blocks with no limit of its own. False at the stream's end. */
bool pt_adb_read_all(int fd, void *data, size_t size);
#endif
