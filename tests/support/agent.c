#include "tests/support/agent.h"

#include "base/process.h"
#include "tests/support/unit.h"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

int agent_start(void **state)
{
    struct agent *agent = calloc(1, sizeof *agent);
    int ends[2];
    REQUIRE(agent && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    const struct pt_spawn spawn = {(char *[]){"passtime-agent", NULL},
                                   .streams = {ends[1], ends[1], STDERR_FILENO}};
    agent->pid = pt_process_start(&spawn, &agent->why);
    agent->socket = ends[0];
    close(ends[1]);
    *state = agent;
    return agent->pid < 0;
}

static void forget_records(struct agent *agent)
{
    PT_EACH (record, &agent->records)
        pt_record_free(record);
    PT_VEC_FREE(&agent->records);
}

int agent_stop(void **state)
{
    struct agent *agent = *state;
    int status = -1;
    shutdown(agent->socket, SHUT_WR);
    for (char rest[4096]; read(agent->socket, rest, sizeof rest) > 0;)
        continue;
    waitpid(agent->pid, &status, 0);
    close(agent->socket);
    forget_records(agent);
    pt_reader_free(&agent->reader);
    free(agent);
    return status;
}

static void send_packed(const struct agent *agent, pt_bytes *packed)
{
    REQUIRE(packed->count && pt_write_all(agent->socket, packed->items, packed->count));
    PT_VEC_FREE(packed);
}

static struct pt_message next_message(struct agent *agent)
{
    struct pt_message message;
    enum pt_read result;
    while ((result = pt_reader_next(&agent->reader, &message, &agent->why)) == PT_READ_MORE) {
        uint8_t buffer[65536];
        const ssize_t got = read(agent->socket, buffer, sizeof buffer);
        REQUIRE(got > 0 && pt_reader_feed(&agent->reader, buffer, (size_t)got, &agent->why));
    }
    REQUIRE(result == PT_READ_MESSAGE);
    return message;
}

bool agent_call(struct agent *agent, const char *method, const struct pt_schema *schema,
                const void *argument)
{
    pt_bytes packed = {0};
    struct pt_message message;
    struct pt_refusal refusal;
    forget_records(agent);
    pt_pack_request(&packed, ++agent->id, method, schema, argument);
    send_packed(agent, &packed);
    while ((message = next_message(agent)).type == PT_NOTIFICATION) {
        struct pt_record record;
        REQUIRE(pt_record_unpack(&message, &record, &agent->why) &&
                PT_APPEND(&agent->records, record));
        if (agent->on_record)
            agent->on_record(agent, &record);
    }
    REQUIRE(message.type == PT_RESPONSE && message.id == agent->id);
    if (!message.error)
        return true;
    REQUIRE(pt_schema_unpack(&pt_refusal_schema, message.error, &refusal, &agent->why));
    pt_error_set(&agent->why, "%s", refusal.message);
    print_message("%s was refused: %s\n", method, refusal.message);
    agent->cancelled = refusal.cancelled;
    agent->not_held = refusal.not_held;
    pt_schema_free(&pt_refusal_schema, &refusal);
    return false;
}

bool agent_hold(struct agent *agent, const char *script, struct pt_hold_request request)
{
    char *words[] = {"sh", "-c", (char *)script};
    if (script)
        request.target.argv = (pt_strings){words, PT_COUNT(words), PT_COUNT(words)};
    return agent_call(agent, "hold", &pt_hold_request_schema, &request);
}

bool agent_run(struct agent *agent, struct pt_job job)
{
    return agent_call(agent, "run", &pt_job_list_schema, &(struct pt_job_list){{&job, 1, 1}});
}

bool agent_release(struct agent *agent, bool runs_on)
{
    return agent_call(agent, "release", &pt_release_schema, &(struct pt_release){runs_on});
}

void agent_notify(struct agent *agent, const char *name)
{
    pt_bytes packed = {0};
    pt_pack_notification(&packed, name, NULL, NULL);
    send_packed(agent, &packed);
}

void agent_cancel(struct agent *agent)
{
    pt_bytes packed = {0};
    pt_pack_notification(&packed, "cancel", &pt_cancel_schema, &(struct pt_cancel){agent->id});
    send_packed(agent, &packed);
}

size_t agent_count(const struct agent *agent, enum pt_record_type type)
{
    size_t count = 0;
    PT_EACH (record, &agent->records)
        count += record->type == type;
    return count;
}

const struct pt_record *agent_last(const struct agent *agent, enum pt_record_type type)
{
    const struct pt_record *last = NULL;
    PT_EACH (record, &agent->records)
        if (record->type == type)
            last = record;
    REQUIRE(last);
    return last;
}
