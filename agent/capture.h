/* What the ways of choosing a frame share: an app under the capture layer, and its files. */
#ifndef PT_AGENT_CAPTURE_H
#define PT_AGENT_CAPTURE_H
#include "agent/app.h"

struct pt_capturing {
    struct pt_app app;
    struct pt_path folder, file; /* where the capture layer writes, and what it wrote */
    struct pt_path trigger;      /* a file that our layer removes as it starts a capture */
    /* These last over a second start of the app: */
    unsigned triggers; /* that have not yet had their answer */
    bool finishing;
};

/* Whether the capture layer has closed a file since the last call. */
bool pt_capturing_closed_file(const struct pt_capturing *capturing);
/* Looks for a file that holds all that was asked for, and notes it. */
bool pt_capturing_find(struct pt_capturing *capturing);
/* Moves that file into the cache, and sends its capture record. */
bool pt_capturing_keep(const struct pt_capturing *capturing, struct pt_error *err);
/* Says why an app that has ended or stalled gave no capture. */
void pt_capturing_explain(const struct pt_capturing *capturing, struct pt_error *err);

/* Follows a running app for target.manual or after_s, and keeps a capture for each trigger. */
bool pt_capturing_on_triggers(struct pt_capturing *capturing, struct pt_error *err);
/* For pt_channel_listen, with a pt_capturing as its context. */
void pt_capturing_listen(void *context, const struct pt_message *notification);
#endif
