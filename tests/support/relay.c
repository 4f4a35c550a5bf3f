/* ssh's ProxyCommand in the tests: carries its streams to a port on loopback, late by a set time
 * each way. Killing it cuts the link, and stopping it makes the link fall silent.
 *
 *   relay PORT DELAY_MS FILE    FILE gets its pid; FILE.bytes, what it has carried so far */
#include "base/clock.h"
#include "base/file.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct arrival {
    uint64_t due_ns;
    size_t size; /* 0 for the stream's end */
};

struct direction {
    int from, to;
    pt_bytes data;
    PT_VEC(struct arrival) arrivals;
    size_t next; /* among them */
};

static uint64_t carried_bytes;

/* Renamed into place, because ssh may end the relay at any moment. */
static void note(const char *path, uint64_t number)
{
    struct pt_path draft = pt_path_of("%s.%d", path, getpid());
    FILE *file = fopen(draft.text, "w");
    if (file) {
        fprintf(file, "%llu\n", (unsigned long long)number);
        if (fclose(file) != 0 || rename(draft.text, path) != 0)
            exit(1);
    }
}

static void receive(struct direction *direction, uint64_t delay_ns)
{
    uint8_t buffer[65536];
    ssize_t got = read(direction->from, buffer, sizeof buffer);
    if (got < 0 && errno == EAGAIN)
        return;
    size_t size = got > 0 ? (size_t)got : 0;
    if (!pt_bytes_append(&direction->data, buffer, size) ||
        !PT_APPEND(&direction->arrivals, (struct arrival){pt_now_ns() + delay_ns, size}))
        exit(1);
    carried_bytes += size;
    if (!size)
        direction->from = -1;
}

static bool is_due(const struct direction *direction)
{
    return direction->next < direction->arrivals.count &&
           direction->arrivals.items[direction->next].due_ns <= pt_now_ns();
}

/* False once the stream has ended. */
static bool deliver(struct direction *direction)
{
    while (is_due(direction)) {
        struct arrival *arrival = &direction->arrivals.items[direction->next];
        ssize_t put =
            arrival->size ? write(direction->to, direction->data.items, arrival->size) : 0;
        if (put <= 0)
            return put < 0 && errno == EAGAIN;
        pt_bytes_consume(&direction->data, (size_t)put);
        arrival->size -= (size_t)put;
        direction->next += arrival->size == 0;
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    const uint64_t delay_ns = strtoull(argv[2], NULL, 10) * PT_MS;
    struct sockaddr_in server = {.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)strtoul(argv[1], NULL, 10)),
                                 .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(fd, (struct sockaddr *)&server, sizeof server) != 0) {
        perror("relay");
        return 1;
    }
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    fcntl(fd, F_SETFL, O_NONBLOCK);
    fcntl(STDOUT_FILENO, F_SETFL, O_NONBLOCK);
    note(argv[3], (uint64_t)getpid());
    struct direction up = {.from = STDIN_FILENO, .to = fd},
                     down = {.from = fd, .to = STDOUT_FILENO};
    while (deliver(&up) && deliver(&down)) {
        bool waiting = up.next < up.arrivals.count || down.next < down.arrivals.count;
        struct pollfd sources[] = {{up.from, POLLIN, 0}, {down.from, POLLIN, 0}};
        if (poll(sources, PT_COUNT(sources), waiting ? 1 : -1) <= 0)
            continue;
        if (sources[0].revents)
            receive(&up, delay_ns);
        if (sources[1].revents)
            receive(&down, delay_ns);
        note(pt_path_of("%s.bytes", argv[3]).text, carried_bytes);
    }
    return 0;
}
