#include "device/standard_input.h"

#include "base/system.h"
#include "device/prompts.h"
#include "wire/rpc.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    MOST_KEPT_BYTES = 16 << 20,
};

static struct {
    bool given, ended;
    unsigned open_wishes;
    pt_bytes kept; /* for the next launch */
    uint64_t dropped_bytes;
    size_t unread_bytes; /* at the end of `kept`: they were only looked at */
} input;

void pt_stdin_give_to_app(void)
{
    input.given = fcntl(STDIN_FILENO, F_GETFD) >= 0;
}

bool pt_stdin_is_given(void)
{
    return input.given;
}

void pt_stdin_forget(struct pt_stdin_wish *wish)
{
    input.open_wishes -= wish->open;
    wish->open = false;
}

void pt_stdin_ask(struct pt_stdin_wish *wish, uint64_t offset)
{
    pt_stdin_forget(wish);
    *wish = (struct pt_stdin_wish){input.given, offset};
    input.open_wishes += wish->open;
}

/* A job in the background that reads its terminal is stopped. */
static bool is_in_background(void)
{
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

struct pollfd pt_stdin_poll(void)
{
    return (struct pollfd){input.open_wishes && !is_in_background() ? STDIN_FILENO : -1, POLLIN, 0};
}

/* False if there is nothing yet. */
static bool fetch(void)
{
    uint8_t piece[PT_DATA_BYTES];
    struct pollfd source = pt_stdin_poll();
    if (input.unread_bytes && read(STDIN_FILENO, piece, input.unread_bytes) <= 0)
        input.ended = true;
    input.unread_bytes = 0;
    if (poll(&source, 1, 0) <= 0)
        return false;
    ssize_t got = pt_peek(STDIN_FILENO, piece, sizeof piece);
    if (got >= 0)
        input.unread_bytes = (size_t)got;
    else
        got = read(STDIN_FILENO, piece, sizeof piece);
    if (input.kept.count > MOST_KEPT_BYTES) {
        input.dropped_bytes += input.kept.count;
        input.kept.count = 0;
    }
    input.ended |= got <= 0 || !pt_bytes_append(&input.kept, piece, (size_t)got);
    return true;
}

void pt_stdin_answer(struct pt_stdin_wish *wish, pt_bytes *outgoing)
{
    if (!wish->open ||
        (wish->offset == input.dropped_bytes + input.kept.count && !input.ended && !fetch()))
        return;
    struct pt_input_piece answer = {.offset = wish->offset};
    const uint64_t at = wish->offset - input.dropped_bytes;
    if (wish->offset < input.dropped_bytes)
        pt_prompts_tell("the app's standard input is over 16 MiB, so this launch gets none");
    else if (at < input.kept.count)
        answer.bytes = (pt_bytes){input.kept.items + at,
                                  .count = PT_MIN(input.kept.count - at, PT_DATA_BYTES)};
    pt_stdin_forget(wish);
    pt_pack_record(outgoing, PT_RECORD(INPUT, .input = answer));
}
