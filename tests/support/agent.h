/* The real agent from PATH, as a program that knows only its protocol meets it. For cmocka tests:
 * each call blocks, and fails the test unless the protocol is kept. */
#ifndef PT_TESTS_AGENT_H
#define PT_TESTS_AGENT_H
#include "wire/rpc.h"

#include <sys/types.h>

struct agent {
    /* Optional. It sees each record as it comes, and may notify. */
    void (*on_record)(struct agent *agent, const struct pt_record *record);

    /* Of the last call: */
    PT_VEC(struct pt_record) records;
    struct pt_error why; /* it was refused */
    bool cancelled, not_held;

    uint32_t id;
    pid_t pid;
    int socket;
    struct pt_reader reader;
};

/* cmocka's set-up and tear-down, for a struct agent in *state. */
int agent_start(void **state);
int agent_stop(void **state);

#define AGENT_TEST(name)                                                                           \
    static void name##_with(struct agent *agent);                                                  \
    static void name(void **state)                                                                 \
    {                                                                                              \
        name##_with(*state);                                                                       \
    }                                                                                              \
    static void name##_with(struct agent *agent)
#define WITH_AGENT(name) cmocka_unit_test_setup_teardown(name, agent_start, agent_stop)

/* Each is false if the agent refuses. */
bool agent_call(struct agent *agent, const char *method, const struct pt_schema *schema,
                const void *argument);
/* Runs `script` with sh, unless it is NULL. */
bool agent_hold(struct agent *agent, const char *script, struct pt_hold_request request);
bool agent_run(struct agent *agent, struct pt_job job);
bool agent_release(struct agent *agent, bool runs_on);

void agent_notify(struct agent *agent, const char *name);
void agent_cancel(struct agent *agent);

size_t agent_count(const struct agent *agent, enum pt_record_type type);
/* The last call's last record of that type, which must be there. */
const struct pt_record *agent_last(const struct agent *agent, enum pt_record_type type);
#endif
