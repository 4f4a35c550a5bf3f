#include "agent/app/output.h"

#include "agent/common/channel.h"
#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* On a terminal, a program writes each line at once. On a pipe, its last words before a crash would
 * be lost in its buffer. */
int pt_program_output_open(struct pt_program_output *output, struct pt_error *err)
{
    int terminal = -1;
    output->fd = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (output->fd < 0 || unlockpt(output->fd) != 0 ||
        (terminal = open(ptsname(output->fd), O_RDWR | O_NOCTTY | O_CLOEXEC)) < 0)
        pt_error_set(err, "cannot open a pseudo-terminal: %s", strerror(errno));
    return terminal;
}

/* Removes the sequences that colour text or move the cursor. */
static void strip_escapes(char *line)
{
    for (char *at; (at = strstr(line, "\033["));) {
        const char *end = at + 2 + strspn(at + 2, "0123456789;?");
        memmove(at, end + (*end != '\0'), strlen(end + (*end != '\0')) + 1);
    }
}

void pt_program_output_end_line(struct pt_program_output *output)
{
    const uint64_t most_each_second = 200;
    strip_escapes(output->line);
    if (!*output->line)
        return;
    if (output->on_line)
        output->on_line(output->context, output->line);
    uint64_t second = pt_now_ns() / PT_SECOND;
    output->logged = second == output->log_second ? output->logged + 1 : 1;
    output->log_second = second;
    if (output->logged <= most_each_second)
        pt_channel_send(PT_RECORD(LOG, .log.text = output->logged < most_each_second
                                                       ? output->line
                                                       : "(too much output; some is left out)"));
    memcpy(output->tail[output->lines++ % PT_TAIL_LINES], output->line, PT_LINE_BYTES);
    *output->line = '\0';
}

void pt_program_output_add(struct pt_program_output *output, const char *text, size_t size)
{
    size_t length = strlen(output->line);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n' || text[i] == '\r') {
            pt_program_output_end_line(output);
            length = 0;
        } else if (text[i] && length < PT_LINE_BYTES - 1) {
            output->line[length++] = text[i];
            output->line[length] = '\0';
        }
    }
}

bool pt_program_output_read(struct pt_program_output *output)
{
    char buffer[4096];
    ssize_t got = output->fd >= 0 ? read(output->fd, buffer, sizeof buffer) : 0;
    if (got == 0 || (got < 0 && errno != EAGAIN))
        pt_close(&output->fd);
    pt_program_output_add(output, buffer, got > 0 ? (size_t)got : 0);
    return got > 0;
}

void pt_program_output_quote(const struct pt_program_output *output, struct pt_error *err)
{
    if (output->lines > 0)
        pt_error_append(err, PT_QUOTE_HEAD);
    for (size_t i = output->lines - PT_MIN(output->lines, PT_TAIL_LINES); i < output->lines; i++)
        pt_error_append(err, PT_QUOTE_LINE "%.240s", output->tail[i % PT_TAIL_LINES]);
}
