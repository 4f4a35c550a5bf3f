/* Manual holds, as the agent serves them. */
#include "tests/support/agent.h"
#include "tests/support/unit.h"

#define MAPPED "passtime-testapp mapped --headless"

static const struct pt_hold_request manual = {.target.manual = true, .keeps_capture = true};

/* What the host says, once, at the first record that is due. */
static struct {
    enum pt_record_type due;
    unsigned triggers;
    bool finish;
} cue;

static void give_cue(struct agent *agent, const struct pt_record *record)
{
    if (record->type != cue.due ||
        (record->type == PT_RECORD_LOG && !strstr(record->as.log.text, "paused")))
        return;
    for (; cue.triggers; cue.triggers--)
        agent_notify(agent, "trigger");
    if (cue.finish)
        agent_notify(agent, "finish");
    agent->on_record = NULL;
}

static void plan(struct agent *agent, enum pt_record_type due, unsigned triggers, bool finish)
{
    cue.due = due;
    cue.triggers = triggers;
    cue.finish = finish;
    agent->on_record = give_cue;
}

/* Takes frames until the request ends without one, and counts them. */
static unsigned take_frames(struct agent *agent, const char *script, bool one_process)
{
    unsigned count = 0;
    for (uint32_t last = 0;; count++) {
        REQUIRE(agent_hold(agent, script, manual) && agent_count(agent, PT_RECORD_NOTICE) == 0);
        if (!agent_count(agent, PT_RECORD_HELD))
            return count;
        const uint32_t frame = agent_last(agent, PT_RECORD_HELD)->as.held.frame;
        REQUIRE(!one_process || frame > last);
        last = frame;
        REQUIRE(agent_release(agent, true));
        if (getenv("HAS_GFXRECONSTRUCT"))
            REQUIRE(agent_last(agent, PT_RECORD_CAPTURE)->as.capture.frame == frame);
    }
}

AGENT_TEST(early_triggers_wait_their_turn)
{
    plan(agent, PT_RECORD_PROGRESS, 4, true);
    REQUIRE(take_frames(agent, "exec " MAPPED, true) == 4);
}

AGENT_TEST(an_exported_trigger_works_again_and_again)
{
    if (!getenv("HAS_GFXRECONSTRUCT"))
        skip();
    plan(agent, PT_RECORD_PROGRESS, 3, true);
    REQUIRE(take_frames(agent,
                        "LD_PRELOAD=$BUILD/tests/bin/gfxreconstruct-exported.so exec " MAPPED,
                        true) == 3);
}

/* Either may take a trigger, and the quick one's frames must not be taken for the slow one's. */
AGENT_TEST(two_processes_share_the_triggers)
{
    plan(agent, PT_RECORD_PROGRESS, 6, true);
    REQUIRE(take_frames(agent, MAPPED " & passtime-sample --headless", false) == 6);
}

AGENT_TEST(the_end_of_the_app_ends_the_request)
{
    plan(agent, PT_RECORD_PROGRESS, 1, false);
    REQUIRE(take_frames(agent, "exec " MAPPED " --frames 60", true) == 1);
    REQUIRE(take_frames(agent, "exec " MAPPED " --frames 2", true) == 0);
}

AGENT_TEST(a_trigger_that_yields_nothing_is_answered)
{
    plan(agent, PT_RECORD_LOG, 1, true);
    REQUIRE(agent_hold(agent, "passtime-sample --headless --frames 1; echo paused; kill -STOP $$",
                       manual));
    REQUIRE(agent_count(agent, PT_RECORD_NOTICE) == 1 && agent_count(agent, PT_RECORD_HELD) == 0);
    REQUIRE_SAYS(agent_last(agent, PT_RECORD_NOTICE)->as.notice.text, "presented nothing");
}

AGENT_TEST(a_second_start_keeps_the_triggers)
{
    const char *script = "case $VK_INSTANCE_LAYERS in *gfxreconstruct*) "
                         "kill -ABRT $$; esac; exec " MAPPED;
    if (!getenv("HAS_GFXRECONSTRUCT"))
        skip();
    plan(agent, PT_RECORD_PROGRESS, 1, false);
    REQUIRE(agent_hold(agent, script, manual));
    REQUIRE(!agent_last(agent, PT_RECORD_HELD)->as.held.under_capture);
    REQUIRE(agent_release(agent, false));
    REQUIRE_SAYS(agent_last(agent, PT_RECORD_NOTICE)->as.notice.text, "started again without it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_AGENT(early_triggers_wait_their_turn),
        WITH_AGENT(an_exported_trigger_works_again_and_again),
        WITH_AGENT(two_processes_share_the_triggers),
        WITH_AGENT(the_end_of_the_app_ends_the_request),
        WITH_AGENT(a_trigger_that_yields_nothing_is_answered),
        WITH_AGENT(a_second_start_keeps_the_triggers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
