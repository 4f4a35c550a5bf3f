#include "tests/layer/counter_recording.h"

#include <pthread.h>

/* A reset of `count` queries, or one query that ended. */
struct step {
    bool is_reset;
    VkQueryPool pool;
    uint32_t first, count;
    struct counter_tally tally;
};

struct recording {
    VkCommandBuffer cmd;
    PT_VEC(struct step) steps;
    struct step active; /* its pool is null when no query is active */
    bool locked_at_begin;
    bool inside_pass;
    bool has_commands;
    bool must_end; /* a query of COMMAND_BUFFER scope has ended */
};

/* Never shrinks. A driver reuses its handles, and beginning a buffer clears its entry. */
static PT_VEC(struct recording *) recordings;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct recording *find(VkCommandBuffer cmd)
{
    pthread_mutex_lock(&lock);
    size_t i = 0;
    while (i < recordings.count && recordings.items[i]->cmd != cmd)
        i++;
    if (i == recordings.count) {
        struct recording *made = support_copy(&(struct recording){.cmd = cmd}, 1, sizeof *made);
        SUPPORT_APPEND(&recordings, made);
    }
    struct recording *recording = recordings.items[i];
    pthread_mutex_unlock(&lock);
    return recording;
}

__attribute__((destructor)) static void free_recordings(void)
{
    PT_EACH (recording, &recordings) {
        free((*recording)->steps.items);
        free(*recording);
    }
    PT_VEC_FREE(&recordings);
}

void recording_begin(VkCommandBuffer cmd, bool inside_pass)
{
    struct recording *recording = find(cmd);
    PT_VEC_FREE(&recording->steps);
    recording->active = (struct step){0};
    recording->locked_at_begin = counters_lock_held();
    recording->inside_pass = inside_pass;
    recording->has_commands = false;
    recording->must_end = false;
}

void recording_end(VkCommandBuffer cmd)
{
    if (find(cmd)->active.pool)
        support_report("a command buffer ended with a performance query active");
}

void recording_note(VkCommandBuffer cmd, enum recorded command)
{
    struct recording *recording = find(cmd);
    if (recording->must_end)
        support_report("scope broken: a command follows a query of COMMAND_BUFFER scope");
    recording->must_end = false;
    recording->has_commands = true;
    recording->active.tally.draws += command == RECORDED_DRAW;
    recording->active.tally.dispatches += command == RECORDED_DISPATCH;
    if (command == RECORDED_PASS_BEGIN || command == RECORDED_PASS_END)
        recording->inside_pass = command == RECORDED_PASS_BEGIN;
}

static void add_step(struct recording *recording, struct step step)
{
    PT_EACH (earlier, &recording->steps) {
        bool same_pool = earlier->pool == step.pool;
        bool overlaps = earlier->first < step.first + step.count &&
                        step.first < earlier->first + earlier->count;
        if (same_pool && overlaps && earlier->is_reset != step.is_reset)
            support_report("a performance query is reset in the same buffer that uses it");
        if (!same_pool && !earlier->is_reset && !step.is_reset)
            support_report("a command buffer uses two performance query pools");
    }
    SUPPORT_APPEND(&recording->steps, step);
}

void recording_execute(VkCommandBuffer cmd, VkCommandBuffer secondary)
{
    recording_note(cmd, RECORDED_OTHER);
    struct recording *recording = find(cmd);
    const struct recording *executed = find(secondary);
    if (recording->active.pool)
        support_report("a secondary buffer is executed while a performance query is active");
    PT_EACH (step, &executed->steps)
        add_step(recording, *step);
}

bool recording_reset(VkCommandBuffer cmd, VkQueryPool pool, uint32_t first, uint32_t count)
{
    struct counter_scopes scopes;
    recording_note(cmd, RECORDED_OTHER);
    if (!counters_find_pool(pool, &scopes))
        return false;
    add_step(find(cmd),
             (struct step){.is_reset = true, .pool = pool, .first = first, .count = count});
    return true;
}

bool recording_begin_query(VkCommandBuffer cmd, VkQueryPool pool, uint32_t query)
{
    struct recording *recording = find(cmd);
    bool is_first = !recording->has_commands;
    struct counter_scopes scopes;
    recording_note(cmd, RECORDED_OTHER);
    if (!counters_find_pool(pool, &scopes))
        return false;
    if (!recording->locked_at_begin || !counters_lock_held())
        support_report("no profiling lock held since the command buffer began");
    if (recording->active.pool)
        support_report("a performance query begins while another is active");
    if (scopes.command_buffer && !is_first)
        support_report("scope broken: a query of COMMAND_BUFFER scope is not the first command");
    if (scopes.render_pass && recording->inside_pass)
        support_report("scope broken: a query of RENDER_PASS scope begins inside a pass");
    recording->active = (struct step){.pool = pool, .first = query, .count = 1};
    return true;
}

bool recording_end_query(VkCommandBuffer cmd, VkQueryPool pool, uint32_t query)
{
    struct recording *recording = find(cmd);
    struct counter_scopes scopes;
    recording_note(cmd, RECORDED_OTHER);
    if (!counters_find_pool(pool, &scopes))
        return false;
    if (scopes.render_pass && recording->inside_pass)
        support_report("scope broken: a query of RENDER_PASS scope ends inside a pass");
    if (recording->active.pool == pool && recording->active.first == query)
        add_step(recording, recording->active);
    else
        support_report("performance query %u ends, but is not active", query);
    recording->active = (struct step){0};
    recording->must_end = scopes.command_buffer;
    return true;
}

void recording_submit(VkCommandBuffer cmd, uint32_t pass)
{
    const struct recording *recording = find(cmd);
    PT_EACH (step, &recording->steps) {
        if (step->is_reset) {
            counters_reset(step->pool, step->first, step->count);
            continue;
        }
        if (!counters_lock_held())
            support_report("no profiling lock held when a performance query was submitted");
        counters_complete(step->pool, step->first, pass, step->tally);
    }
}
