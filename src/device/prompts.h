/* Where the questions of a log-in go. By default, straight to the terminal. */
#ifndef PT_DEVICE_PROMPTS_H
#define PT_DEVICE_PROMPTS_H
#include <stdbool.h>

/* For a full-screen program: `lend` is called with true before a log-in, to leave the terminal as a
 * shell has it, and with false afterwards. NULL undoes this. */
void pt_prompts_borrow_terminal(void (*lend)(bool away));
/* For work in the background: from now on, a log-in that would ask fails. */
void pt_prompts_forbid(void);
bool pt_prompts_allowed(void);

/* These two stand round a log-in. */
void pt_prompts_begin(const char *device);
void pt_prompts_end(bool logged_in);
/* Shows anyone's text on standard error, above a question that waits for its answer. */
void pt_prompts_say(const char *line);
/* The same for news that must outlast a full-screen view. */
void pt_prompts_tell(const char *news);
#endif
