#include "agent/app/input.h"

#include "agent/common/channel.h"
#include "base/file.h"

#include <fcntl.h>
#include <unistd.h>

int pt_app_input_open(struct pt_app_input *input)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return -1;
    /* With room for one page, it is writable only when the app has read everything. */
    fcntl(ends[1], F_SETPIPE_SZ, 1);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    *input = (struct pt_app_input){.fd = ends[1]};
    return ends[0];
}

struct pollfd pt_app_input_poll(const struct pt_app_input *input)
{
    return (struct pollfd){input->asked ? -1 : input->fd, POLLOUT, 0};
}

void pt_app_input_attend(struct pt_app_input *input)
{
    struct pollfd pipe = pt_app_input_poll(input);
    if (pipe.fd < 0 || poll(&pipe, 1, 0) <= 0)
        return;
    if (pipe.revents & POLLERR) {
        pt_app_input_close(input);
    } else if (input->pending.count) {
        const ssize_t put = write(input->fd, input->pending.items, input->pending.count);
        pt_bytes_consume(&input->pending, (size_t)PT_MAX(put, 0));
    } else {
        input->asked = true;
        pt_channel_send(PT_RECORD(INPUT, .input.offset = input->offset));
    }
}

void pt_app_input_take(struct pt_app_input *input, const struct pt_message *notification)
{
    struct pt_record record;
    struct pt_error unused;
    if (!input->asked || !pt_msgpack_is(notification->method, "input") ||
        !pt_record_unpack(notification, &record, &unused))
        return;
    /* Any other answers an app that has ended. */
    const pt_bytes *bytes = &record.as.input.bytes;
    if (record.as.input.offset == input->offset) {
        input->asked = false;
        input->offset += bytes->count;
        if (!bytes->count || !pt_bytes_append(&input->pending, bytes->items, bytes->count))
            pt_app_input_close(input);
    }
    pt_record_free(&record);
}

void pt_app_input_close(struct pt_app_input *input)
{
    pt_close(&input->fd);
    PT_VEC_FREE(&input->pending);
    input->asked = false;
}
