/* A blocking client of the real agent, for tests and benchmarks that need jobs of their own. */
#ifndef PT_TESTS_CLIENT_H
#define PT_TESTS_CLIENT_H
#include "link/link.h"
#include "model/profile.h"
#include "wire/rpc.h"

struct client {
    struct pt_link *link;
    struct pt_reader reader;
    struct pt_profile *profile; /* made of every record that came */
    uint32_t id;
    size_t progress_records;
    bool cancel_on_progress, was_cancelled;
};

bool client_open(struct client *client, struct pt_error *err);
void client_close(struct client *client);
/* False, with the agent's message in *err, if it refuses. */
bool client_call(struct client *client, const char *method, const struct pt_schema *schema,
                 const void *argument, struct pt_error *err);
/* Replays the last capture once. NULL on failure. */
const struct pt_replay *client_replay(struct client *client, struct pt_job job,
                                      struct pt_error *err);
#endif
