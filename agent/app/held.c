#include "agent/app/held.h"

#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

struct pollfd pt_held_source(const struct pt_held_frame *frame)
{
    return (struct pollfd){frame->connection, frame->outgoing.count ? POLLIN | POLLOUT : POLLIN, 0};
}

static void hang_up(struct pt_held_frame *frame)
{
    pt_close(&frame->connection);
    pt_reader_free(&frame->reader);
    PT_VEC_FREE(&frame->outgoing);
    frame->owed = 0;
}

static void forget_record(struct pt_held_frame *frame)
{
    pt_record_free(&frame->record);
    frame->record.type = PT_RECORD_UNKNOWN;
}

void pt_held_take_caller(struct pt_held_frame *frame, int connection, pid_t pid)
{
    if (!frame->wanted || frame->connection >= 0) {
        close(connection);
        return;
    }
    forget_record(frame);
    frame->connection = connection;
    frame->pid = pid;
    frame->heard_ns = pt_now_ns();
    *frame->fault.message = '\0';
}

/* Keeps the record, or frees it. */
static void take(struct pt_held_frame *frame, struct pt_record *record)
{
    if (record->type == PT_RECORD_HELD && frame->record.type != PT_RECORD_HELD) {
        frame->record = *record;
        frame->wanted = false;
        return;
    }
    /* Any but the last answer that is owed belongs to jobs that were abandoned. */
    if (frame->reply && frame->owed == 1 && record->type != PT_RECORD_UNKNOWN)
        pt_job_reply_take(frame->reply, record);
    frame->owed -= record->type == PT_RECORD_DONE && frame->owed;
    pt_record_free(record);
}

/* False once the connection is of no more use. */
static bool receive(struct pt_held_frame *frame)
{
    uint8_t buffer[1 << 17];
    const ssize_t got = read(frame->connection, buffer, sizeof buffer);
    /* A child of the app may keep the socket open after the app's end. */
    if (got < 0 && errno == EAGAIN)
        return frame->pid <= 0 || kill(frame->pid, 0) == 0 || errno != ESRCH;
    if (got <= 0 || !pt_reader_feed(&frame->reader, buffer, (size_t)got, &frame->fault))
        return false;
    frame->heard_ns = pt_now_ns();
    struct pt_record record;
    enum pt_read result;
    while ((result = pt_reader_next_record(&frame->reader, &record, &frame->fault)) ==
           PT_READ_MESSAGE)
        take(frame, &record);
    return result != PT_READ_ERROR;
}

static void transmit(struct pt_held_frame *frame)
{
    if (!frame->outgoing.count)
        return;
    const ssize_t sent = write(frame->connection, frame->outgoing.items, frame->outgoing.count);
    if (sent > 0)
        pt_bytes_consume(&frame->outgoing, (size_t)sent);
    else if (errno != EAGAIN)
        frame->outgoing.count = 0; /* reading finds out why */
}

void pt_held_attend(struct pt_held_frame *frame)
{
    if (frame->connection < 0)
        return;
    transmit(frame);
    if (!receive(frame))
        hang_up(frame);
}

bool pt_held_is_held(const struct pt_held_frame *frame)
{
    return frame->connection >= 0 && frame->record.type == PT_RECORD_HELD;
}

static bool send_jobs(struct pt_held_frame *frame, pt_jobs jobs)
{
    if (!pt_pack_record(&frame->outgoing, PT_RECORD(JOBS, .jobs = {jobs})))
        return false;
    frame->owed++;
    frame->heard_ns = pt_now_ns();
    transmit(frame);
    return true;
}

bool pt_held_ask(struct pt_held_frame *frame, struct pt_job_reply *reply)
{
    if (!send_jobs(frame, *reply->jobs))
        return false;
    frame->reply = reply;
    return true;
}

void pt_held_abandon(struct pt_held_frame *frame)
{
    if (frame->reply && frame->owed)
        send_jobs(frame, (pt_jobs){0});
    frame->reply = NULL;
}

/* A stream of ADB cannot be closed in one direction alone. */
void pt_held_let_go(struct pt_held_frame *frame)
{
    frame->heard_ns = pt_now_ns();
    if (pt_pack_record(&frame->outgoing, PT_RECORD(DONE, .done = {false})))
        transmit(frame);
    else
        hang_up(frame);
}

void pt_held_close(struct pt_held_frame *frame)
{
    hang_up(frame);
    forget_record(frame);
    frame->reply = NULL;
}
