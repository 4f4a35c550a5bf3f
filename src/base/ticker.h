/* A descriptor that becomes readable at a steady pace, for a poll loop. */
#ifndef PT_BASE_TICKER_H
#define PT_BASE_TICKER_H
#include "base/error.h"

#define PT_TICK_MS 67

/* Closing it ends the ticks. -1, with *err set, on failure. */
int pt_ticker_start(struct pt_error *err);
/* Whether there has been a tick since the last call. It never waits. */
bool pt_ticker_take(int ticker);
#endif
