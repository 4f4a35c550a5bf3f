/* Holding a frame, running jobs on it and letting it go, as the agent serves them. */
#include "base/file.h"
#include "tests/support/agent.h"
#include "tests/support/unit.h"

#include <signal.h>
#include <unistd.h>

#define APP "exec passtime-testapp semaphore --headless"

static const struct pt_hold_request second_frame = {.target.frame = 2};
static const struct pt_job three_loops = {PT_MODE_TIMING, .loops = 3};

static pid_t hold_second_frame(struct agent *agent, struct pt_hold_request request)
{
    request.target.frame = 2;
    REQUIRE(agent_hold(agent, APP, request));
    const struct pt_held *held = &agent_last(agent, PT_RECORD_HELD)->as.held;
    REQUIRE(held->source == PT_SOURCE_APP && held->frame == 2 && *held->executable);
    assert_string_equal(held->process, "passtime-testapp");
    return (pid_t)held->pid;
}

static void require_three_loops(struct agent *agent)
{
    REQUIRE(agent_run(agent, three_loops));
    REQUIRE(agent_count(agent, PT_RECORD_JOB) == 1 && agent_count(agent, PT_RECORD_STAMPS) == 3 &&
            agent_count(agent, PT_RECORD_REPLAY_END) == 1);
}

AGENT_TEST(hello_checks_the_version)
{
    REQUIRE(!agent_call(agent, "hello", &pt_hello_schema, &(struct pt_hello){.protocol = 1}));
    REQUIRE_SAYS(agent->why.message, "protocol 2 and the host 1");
    REQUIRE(agent_call(agent, "hello", &pt_hello_schema,
                       &(struct pt_hello){.protocol = PT_PROTOCOL_VERSION}));
    REQUIRE_SAYS(agent_last(agent, PT_RECORD_MACHINE)->as.machine.system, "Linux");
}

AGENT_TEST(a_bad_request_is_refused)
{
    REQUIRE(!agent_call(agent, "dance", NULL, NULL));
    REQUIRE_SAYS(agent->why.message, "no such method");
    REQUIRE(!agent_call(agent, "hold", NULL, NULL));
    REQUIRE_SAYS(agent->why.message, "no app");
    REQUIRE(!agent_run(agent, three_loops) && agent->not_held);
    REQUIRE(agent_release(agent, false));
}

AGENT_TEST(one_process_serves_every_job_until_it_is_released)
{
    const pid_t app = hold_second_frame(agent, second_frame);
    require_three_loops(agent);
    require_three_loops(agent);
    REQUIRE(kill(app, 0) == 0);
    REQUIRE(agent_release(agent, false) && agent_count(agent, PT_RECORD_CAPTURE) == 0);
    REQUIRE(kill(app, 0) != 0);
    REQUIRE(!agent_run(agent, three_loops) && agent->not_held);
}

static void cancel_on_progress(struct agent *agent, const struct pt_record *record)
{
    if (record->type == PT_RECORD_PROGRESS)
        agent_cancel(agent);
}

AGENT_TEST(a_request_can_be_cancelled_and_the_next_one_works)
{
    agent->on_record = cancel_on_progress;
    REQUIRE(!agent_hold(agent, APP, (struct pt_hold_request){.target.frame = PT_MAX_FRAME}));
    REQUIRE(agent->cancelled);
    agent->on_record = NULL;
    hold_second_frame(agent, second_frame);
    agent->on_record = cancel_on_progress;
    struct pt_job jobs[] = {three_loops, {PT_MODE_TIMING, .loops = 1000000}};
    REQUIRE(!agent_call(agent, "run", &pt_job_list_schema, &(struct pt_job_list){{jobs, 2, 2}}));
    REQUIRE(agent->cancelled && !agent->not_held);
    agent->on_record = NULL;
    require_three_loops(agent);
}

AGENT_TEST(a_job_that_fails_leaves_the_frame_held)
{
    struct pt_replacement unknown = {.id = "0123456789ab"};
    hold_second_frame(agent, second_frame);
    REQUIRE(!agent_run(agent, (struct pt_job){.loops = 1, .replacements = {&unknown, 1, 1}}));
    REQUIRE_SAYS(agent->why.message, "no shader with the id 0123456789ab");
    require_three_loops(agent);
}

AGENT_TEST(an_app_that_dies_while_held_is_told)
{
    kill(hold_second_frame(agent, second_frame), SIGKILL);
    REQUIRE(!agent_run(agent, three_loops) && agent->not_held);
    REQUIRE_SAYS(agent->why.message, "signal 9");
}

AGENT_TEST(the_watchdog_stops_an_app_that_hangs_while_held)
{
    const pid_t app = hold_second_frame(agent, (struct pt_hold_request){.target.watchdog_s = 3});
    kill(app, SIGSTOP);
    REQUIRE(!agent_run(agent, three_loops) && agent->not_held);
    REQUIRE_SAYS(agent->why.message, "--watchdog");
    REQUIRE(kill(app, 0) != 0);
}

AGENT_TEST(an_idle_frame_is_let_go)
{
    const pid_t app = hold_second_frame(agent, (struct pt_hold_request){.idle_s = 1});
    while (kill(app, 0) == 0)
        usleep(10000);
    REQUIRE(!agent_run(agent, three_loops) && agent->not_held);
    REQUIRE_SAYS(agent->why.message, "after 1 s without a request");
}

/* The work of the frame's first render pass. */
static uint32_t find_pass(struct agent *agent)
{
    uint32_t number = 0;
    REQUIRE(agent_run(agent, (struct pt_job){.describe = true}));
    PT_EACH (record, &agent->records) {
        if (record->type == PT_RECORD_WORK && record->as.work.kind == PT_WORK_RENDER)
            break;
        number += record->type == PT_RECORD_WORK;
    }
    REQUIRE(number < agent_count(agent, PT_RECORD_WORK));
    return number;
}

AGENT_TEST(experiments_leave_the_contents_as_they_were)
{
    const struct pt_hold_request soon = {.target.after_s = 0.001}, on = {.target.manual = true};
    pt_bytes alone = {0}, profiled = {0};
    REQUIRE(agent_hold(agent, "exec passtime-cases accumulate >profiled.txt", soon));
    struct pt_job job = {PT_MODE_TIMING, .loops = 5, .work = find_pass(agent)};
    for (; job.experiment <= PT_EXPERIMENT_FIRST_DRAWS; job.experiment++) {
        const size_t stamps = job.experiment == PT_EXPERIMENT_COUNT_DRAWS ? 0 : 5;
        REQUIRE(agent_run(agent, job) && agent_count(agent, PT_RECORD_STAMPS) == stamps);
    }
    REQUIRE(agent_release(agent, true));
    REQUIRE(agent_hold(agent, NULL, on) && agent_count(agent, PT_RECORD_HELD) == 0);
    REQUIRE(pt_file_read("alone.txt", 100, &alone, &agent->why) &&
            pt_file_read("profiled.txt", 100, &profiled, &agent->why));
    REQUIRE_SAYS((char *)alone.items, "buffer");
    assert_string_equal((char *)profiled.items, (char *)alone.items);
    PT_VEC_FREE(&alone);
    PT_VEC_FREE(&profiled);
}

static void trigger_and_finish_on_bars(struct agent *agent, const struct pt_record *record)
{
    if (record->type != PT_RECORD_BARS)
        return;
    agent_notify(agent, "trigger");
    agent_notify(agent, "finish");
    agent->on_record = NULL;
}

AGENT_TEST(record_follows_an_app_and_takes_no_frame)
{
    REQUIRE(!agent_call(agent, "record", NULL, NULL));
    REQUIRE_SAYS(agent->why.message, "only Android");
    agent->on_record = trigger_and_finish_on_bars;
    REQUIRE(agent_call(agent, "record", &pt_target_schema, &(struct pt_target){.sample = true}));
    REQUIRE(agent_count(agent, PT_RECORD_BARS) > 0 && agent_count(agent, PT_RECORD_HELD) == 0 &&
            agent_count(agent, PT_RECORD_NOTICE) == 0);
}

/* The first submit of host-wait is a segment of its own, which a replay has left behind. */
AGENT_TEST(a_capture_is_kept_and_replayed_anew_for_an_earlier_segment)
{
    if (!getenv("HAS_GFXRECONSTRUCT"))
        skip();
    REQUIRE(agent_hold(agent, "exec passtime-testapp host-wait --headless",
                       (struct pt_hold_request){.target.frame = 2, .keeps_capture = true}));
    REQUIRE(agent_last(agent, PT_RECORD_HELD)->as.held.under_capture);
    REQUIRE(agent_release(agent, false));
    struct pt_path path = pt_path_of("%s", agent_last(agent, PT_RECORD_CAPTURE)->as.capture.path);
    REQUIRE(agent_hold(agent, NULL, (struct pt_hold_request){.target.capture = path.text}));
    const struct pt_held *held = &agent_last(agent, PT_RECORD_HELD)->as.held;
    REQUIRE(held->source == PT_SOURCE_REPLAY && held->segments == 2);
    REQUIRE(agent_run(agent, three_loops) && agent_count(agent, PT_RECORD_STAMPS) == 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_AGENT(hello_checks_the_version),
        WITH_AGENT(a_bad_request_is_refused),
        WITH_AGENT(one_process_serves_every_job_until_it_is_released),
        WITH_AGENT(a_request_can_be_cancelled_and_the_next_one_works),
        WITH_AGENT(a_job_that_fails_leaves_the_frame_held),
        WITH_AGENT(an_app_that_dies_while_held_is_told),
        WITH_AGENT(the_watchdog_stops_an_app_that_hangs_while_held),
        WITH_AGENT(an_idle_frame_is_let_go),
        WITH_AGENT(experiments_leave_the_contents_as_they_were),
        WITH_AGENT(record_follows_an_app_and_takes_no_frame),
        WITH_AGENT(a_capture_is_kept_and_replayed_anew_for_an_earlier_segment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
