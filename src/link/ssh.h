/* Reaches an agent through the user's own ssh, in one connection. */
#ifndef PT_LINK_SSH_H
#define PT_LINK_SSH_H
#include "link/link.h"

struct pt_ssh {
    const char *program, *host;
    const pt_strings *options; /* they come first, and so beat ours */
    const char *agent;         /* an installed one on the device; "" looks on its PATH */
    uint32_t protocol;         /* that the agent must speak */
    uint32_t timeout_s;        /* of silence, after which the link counts as lost */
    /* If given, ssh may ask questions on the terminal, and this shows its other lines and ours. */
    void (*say)(const char *line);
};

/* Logs in, copies the agent over if the device lacks it, and starts it. Blocks until then, or
 * until a signal comes (base/signals.h). NULL, with *err set, on failure. */
struct pt_link *pt_link_open_ssh(const struct pt_ssh *ssh, struct pt_error *err);
#endif
