/* The agent's end of the protocol, on its standard streams, and its one poll loop. It serves one
 * request at a time. */
#ifndef PT_COMMON_CHANNEL_H
#define PT_COMMON_CHANNEL_H
#include "wire/rpc.h"

#include <poll.h>

#define PT_MAX_SOURCES 6

/* What goes on beside the requests, and between them. Every wait looks after it. */
struct pt_background {
    void *context;
    void (*list)(void *context, struct pollfd sources[PT_MAX_SOURCES]); /* all -1 at first */
    void (*attend)(void *context); /* after each wait, whatever ended that */
    void (*take)(void *context, const struct pt_message *notification); /* optional */
};

/* Waits for a request, which is valid until the next wait of either kind. False when the host has
 * gone or a signal says to end; *err is then empty, unless the host sent something bad.
 * `on_idle` is told how long none has come, and returns at which such time to call it again, or
 * UINT64_MAX. It may wait itself. */
bool pt_channel_next(struct pt_message *request, uint64_t (*on_idle)(uint64_t idle_ns),
                     struct pt_error *err);
/* Replaces the background. All zeroes for none. */
void pt_channel_set_background(struct pt_background chosen);
/* From now on, a host that is silent for so long counts as gone. 0 for never. */
void pt_channel_set_patience(uint32_t seconds);
/* Sends a heartbeat, and returns how many earlier such calls have had no word in answer. */
unsigned pt_channel_call_host(void);
/* Waits for that word. It fails as pt_channel_wait does. */
bool pt_channel_await_host(struct pt_error *err);
/* From now on, any news on that descriptor ends the agent too. */
void pt_channel_end_with(int fd);
/* Ends the agent without another word, also to the open request. */
void pt_channel_fall_silent(void);
void pt_channel_answer(const struct pt_schema *schema, const void *result);
void pt_channel_refuse(const struct pt_error *err);
/* Has a refusal of the open request say that no frame is held. */
void pt_channel_mark_not_held(void);

/* Polls the sources too, and also wakes when a child ends. False, with *err set, when the request
 * has been cancelled or the agent must end. */
bool pt_channel_wait(struct pollfd *sources, size_t count, int timeout_ms, struct pt_error *err);

/* Whether a wait has heard the host's `trigger`, or its `finish`, during this request. */
bool pt_channel_was_triggered(void);
bool pt_channel_is_finishing(void);
/* Until it is called with NULL, the host's notifications other than cancel go to `listen`, from
 * inside any wait. */
void pt_channel_listen(void (*listen)(void *context, const struct pt_message *notification),
                       void *context);

/* Waits until all that was sent has been written. It fails as pt_channel_wait does. */
bool pt_channel_drain(struct pt_error *err);
/* Between requests, a record waits for the next one, if there is room. Those that concern no
 * request go at once. */
void pt_channel_send(const struct pt_record *record);
/* For whole records, during a request. */
void pt_channel_send_packed(const pt_bytes *records);
void pt_channel_progress(const char *text, uint32_t done, uint32_t total);
/* Progress that the user should see whole, and find in the log. */
void pt_channel_announce(const char *text);
#endif
