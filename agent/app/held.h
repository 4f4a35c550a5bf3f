/* The socket on which a held frame answers, in an app or in the replayer. No call blocks. */
#ifndef PT_AGENT_HELD_H
#define PT_AGENT_HELD_H
#include "agent/common/job_reply.h"
#include "wire/rpc.h"

#include <poll.h>
#include <sys/types.h>

struct pt_held_frame {
    bool wanted; /* set by the caller: keep the next process that connects. Others are let go */

    struct pt_record record; /* the held record of the last frame; else PT_RECORD_UNKNOWN */
    pid_t pid;               /* of its process, as we know it; 0 on another machine */
    uint64_t heard_ns;       /* when that last sent anything */
    unsigned owed;           /* done records that are yet to come */
    struct pt_error fault;   /* why we closed the connection; or "" */

    int connection;
    struct pt_reader reader;
    pt_bytes outgoing;
    struct pt_job_reply *reply;
};

#define PT_NO_HELD_FRAME                                                                           \
    {                                                                                              \
        .record.type = PT_RECORD_UNKNOWN, .connection = -1                                         \
    }

/* Takes a connection that never blocks. */
void pt_held_take_caller(struct pt_held_frame *frame, int connection, pid_t pid);
struct pollfd pt_held_source(const struct pt_held_frame *frame);
/* Reads and writes what it can. */
void pt_held_attend(struct pt_held_frame *frame);
/* It stays so until the layer has let go, or its process has ended. */
bool pt_held_is_held(const struct pt_held_frame *frame);

/* Sends the jobs that *reply names. It gets the answer, and must last until it is done, or until
 * pt_held_abandon. False when out of memory. */
bool pt_held_ask(struct pt_held_frame *frame, struct pt_job_reply *reply);
/* Cuts the jobs short, unless they are done, and drops the rest of their answer. */
void pt_held_abandon(struct pt_held_frame *frame);
/* Asks the layer to put the app's contents back, and to let go. */
void pt_held_let_go(struct pt_held_frame *frame);
void pt_held_close(struct pt_held_frame *frame);
#endif
