/* Bytes in place of the local agent. Link with $(LINK_SCRIPTED). */
#ifndef PT_TESTS_SCRIPTED_LINK_H
#define PT_TESTS_SCRIPTED_LINK_H
#include "tasks/session.h"

/* Each link that the host opens gets the script up to and with the next of these, and then ends. */
#define SCRIPT_SEPARATOR "\xa4next"

/* Borrows the bytes. */
void script_set(const uint8_t *data, size_t size);
/* Hands it over byte by byte, so that a host which stops asking reads no further. */
void script_trickle(void);
/* Whether there is any left for another link. */
bool script_goes_on(void);
/* Runs the session until it is idle, and tells whether the task is done then. */
bool script_finishes(struct pt_session *session, enum pt_task_id task);
#endif
