/* Manual captures, as the agent serves them. */
#include "base/signals.h"
#include "session/connection.h"
#include "tests/support/unit.h"

struct run {
    struct pt_event end;
    pt_u32s frames;
    unsigned notices;
    struct pt_error notice;
};

/* Sends all the triggers before the app has started, and `finish` when each has its answer. */
static struct run run_manual(const char *script, unsigned triggers, bool finish)
{
    struct pt_connection connection = {0};
    struct pt_target target = {.argv = {(char *[]){"sh", "-c", (char *)script}, 3},
                               .manual = true,
                               .watchdog_s = strstr(script, "STOP") ? 2 : 0};
    struct run run = {0};
    struct pt_event *event = &run.end;
    REQUIRE(pt_connection_open(&connection, "", "", &event->why));
    REQUIRE(pt_connection_ask(&connection, "capture", &pt_target_schema, &target, &event->why));
    for (bool sent = false;
         pt_connection_await(&connection, event) && event->kind < PT_EVENT_DONE;) {
        if (event->kind != PT_EVENT_RECORD)
            continue;
        const struct pt_record *record = &event->record;
        bool due = strstr(script, "STOP")
                       ? record->type == PT_RECORD_LOG && strstr(record->as.log.text, "paused")
                       : record->type == PT_RECORD_PROGRESS && !record->as.progress.announce;
        for (unsigned i = 0; due && !sent && i < triggers; i++)
            pt_connection_notify(&connection, "trigger", NULL, NULL);
        sent |= due;
        if (record->type == PT_RECORD_CAPTURE)
            REQUIRE(PT_APPEND(&run.frames, record->as.capture.frame));
        if (record->type == PT_RECORD_NOTICE && run.notices++ == 0)
            pt_error_set(&run.notice, "%s", record->as.notice.text);
        if (finish && sent && run.frames.count + run.notices == triggers)
            pt_connection_notify(&connection, "finish", NULL, NULL);
        pt_record_free(&event->record);
    }
    pt_connection_close(&connection);
    return run;
}

TEST(early_triggers_wait_their_turn)
{
    struct run run = run_manual("exec passtime-testapp mapped --headless", 4, true);
    REQUIRE(run.end.kind == PT_EVENT_DONE && run.frames.count == 4 && run.notices == 0);
    for (size_t i = 1; i < run.frames.count; i++)
        REQUIRE(run.frames.items[i] > run.frames.items[i - 1]);
    PT_VEC_FREE(&run.frames);
}

/* Either may take a trigger, and the quick one's frames must not be taken for the slow one's. */
TEST(two_processes_share_the_triggers)
{
    struct run run =
        run_manual("passtime-testapp mapped --headless & passtime-sample --headless", 6, true);
    REQUIRE(run.end.kind == PT_EVENT_DONE && run.frames.count == 6 && run.notices == 0);
    PT_VEC_FREE(&run.frames);
}

TEST(the_end_of_the_app_ends_the_request)
{
    struct run run = run_manual("exec passtime-testapp mapped --headless --frames 60", 1, false);
    REQUIRE(run.end.kind == PT_EVENT_DONE && run.frames.count == 1);
    PT_VEC_FREE(&run.frames);
    run = run_manual("exec passtime-testapp mapped --headless --frames 2", 0, false);
    REQUIRE(run.end.kind == PT_EVENT_REFUSED);
    REQUIRE_SAYS(run.end.why.message, "after 2 frames, before one was captured");
}

TEST(finishing_without_a_capture_is_an_error)
{
    struct run run = run_manual("exec passtime-sample --headless", 0, true);
    REQUIRE(run.end.kind == PT_EVENT_REFUSED);
    REQUIRE_SAYS(run.end.why.message, "stopped before a frame was asked for");
}

TEST(a_trigger_that_yields_nothing_is_answered)
{
    struct run run =
        run_manual("passtime-sample --headless --frames 1; echo paused; kill -STOP $$", 1, true);
    REQUIRE(run.end.kind == PT_EVENT_REFUSED && run.notices == 1);
    REQUIRE_SAYS(run.notice.message, "presented nothing");
}

TEST(a_second_start_keeps_the_triggers)
{
    struct run run = run_manual("exec passtime-testapp late-handler --headless", 2, true);
    REQUIRE(run.end.kind == PT_EVENT_DONE && run.frames.count == 2 && run.notices == 0);
    PT_VEC_FREE(&run.frames);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(early_triggers_wait_their_turn),
        cmocka_unit_test(two_processes_share_the_triggers),
        cmocka_unit_test(the_end_of_the_app_ends_the_request),
        cmocka_unit_test(finishing_without_a_capture_is_an_error),
        cmocka_unit_test(a_trigger_that_yields_nothing_is_answered),
        cmocka_unit_test(a_second_start_keeps_the_triggers),
    };
    struct pt_error err;
    return !pt_signals_start(&err) || cmocka_run_group_tests(tests, NULL, NULL);
}
