/* What the host asked for in its hello, which holds for every later request. */
#ifndef PT_COMMON_SETUP_H
#define PT_COMMON_SETUP_H
#include "wire/protocol.h"

/* Takes what the hello owns. */
bool pt_setup_take(struct pt_hello *hello, struct pt_error *err);
/* No string is NULL, also before a hello. */
const struct pt_hello *pt_agent_setup(void);
#endif
