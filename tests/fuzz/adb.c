/* All that adbd or an adb server says. The linker puts sockets that hold the input in place of the
 * network. The first byte picks what is tried. */
#include "agent/android/adb/handshake.h"
#include "agent/android/adb/io.h"
#include "agent/android/adb/shell.h"
#include "agent/android/adb/sync.h"
#include "base/file.h"
#include "tests/fuzz/fuzz.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MOST_BYTES = 4096, /* so that neither side fills a socket that nobody reads */
};

static struct {
    const uint8_t *at, *end;
    PT_VEC(int) far_ends;
    int unanswered; /* a far end that waits for the host to speak first; or -1 */
} peer;

static int open_socket(void)
{
    struct pt_error err;
    int ends[2];
    HOLDS(pt_socket_pair(ends, &err) && PT_APPEND(&peer.far_ends, ends[1]));
    return ends[0];
}

/* Each socket gets the input up to the next bar. */
static void answer(int far_end)
{
    const uint8_t *bar = memchr(peer.at, '|', (size_t)(peer.end - peer.at));
    pt_write_all(far_end, peer.at, (size_t)((bar ? bar : peer.end) - peer.at));
    shutdown(far_end, SHUT_WR);
    peer.at = bar ? bar + 1 : peer.end;
}

int __wrap_pt_adb_dial(const char *host, const char *port, struct pt_error *err)
{
    HOLDS(host && port && err);
    const int fd = open_socket();
    answer(*PT_LAST(&peer.far_ends));
    return fd;
}

static bool wait_for(struct pollfd *sources, size_t count, int timeout_ms, struct pt_error *err)
{
    uint8_t opening[PT_ADB_HEADER_BYTES];
    if (peer.unanswered >= 0 && sources->events == POLLIN) {
        HOLDS(pt_adb_read_all(peer.unanswered, opening, sizeof opening));
        answer(peer.unanswered);
        peer.unanswered = -1;
    }
    if (sources->fd < 0)
        return PT_FAIL(err, "there is no time to sleep");
    poll(sources, count, timeout_ms);
    return true;
}

static bool run_command(const struct pt_adb *adb)
{
    struct pt_error err;
    struct pt_adb_command_run run = {.command = "true"};
    const bool ran = pt_adb_run(adb, &run, &err);
    HOLDS(!ran || (run.status >= 0 && run.output.items[run.output.count] == '\0'));
    PT_VEC_FREE(&run.output);
    return ran;
}

static bool directly(void)
{
    struct pt_error err;
    struct pt_adb_terms terms;
    int wire = __wrap_pt_adb_dial("", "", &err);
    const bool greeted = pt_adb_handshake(wire, &terms, &err);
    close(wire);
    if (!greeted)
        return false;
    struct pt_adb adb = {.shell_v2 = terms.shell_v2,
                         .mux = pt_adb_mux_start(open_socket(), terms.max_payload, &err)};
    peer.unanswered = *PT_LAST(&peer.far_ends);
    HOLDS(adb.mux);
    const bool ran = run_command(&adb);
    pt_adb_mux_stop(adb.mux);
    return ran;
}

static bool keep(void *file, const uint8_t *data, size_t size, struct pt_error *err)
{
    return pt_bytes_append(file, data, size) || PT_FAIL_MEMORY(err);
}

static bool by_server(const char *serial)
{
    struct pt_error err;
    struct pt_adb adb;
    pt_bytes file = {0};
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const bool done = pt_adb_connect(&adb, serial, "false", &err) && run_command(&adb) &&
                      pt_adb_pull(&adb, "/a", keep, &file, &err) &&
                      pt_adb_push(&adb, nothing, "/a", &err);
    pt_close(&nothing);
    PT_VEC_FREE(&file);
    return done;
}

bool fuzz_adb(const uint8_t *data, size_t size)
{
    if (!size || size > MOST_BYTES)
        return false;
    signal(SIGPIPE, SIG_IGN);
    setenv("ANDROID_USER_HOME", "android", 1);
    pt_adb_patience.wait = wait_for;
    peer = (__typeof__(peer)){data + 1, data + size, .unanswered = -1};
    const bool done = data[0] % 3 == 0 ? directly() : by_server(data[0] % 3 == 1 ? "" : "phone:1");
    PT_EACH (end, &peer.far_ends)
        close(*end);
    PT_VEC_FREE(&peer.far_ends);
    return done;
}
