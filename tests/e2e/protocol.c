/* The real agent, as a program written against its protocol meets it. */
#include "tests/support/client.h"
#include "tests/support/unit.h"

static struct client client;
static struct pt_error err;

static int connect_agent(__attribute__((unused)) void **state)
{
    return !client_open(&client, &err);
}

static int disconnect(__attribute__((unused)) void **state)
{
    client_close(&client);
    return 0;
}

TEST(hello_checks_the_version)
{
    REQUIRE(!client_call(&client, "hello", &pt_hello_schema, &(struct pt_hello){99, .version = ""},
                         &err));
    REQUIRE_SAYS(err.message, "protocol 1 and the host 99");
    REQUIRE(client_call(&client, "hello", &pt_hello_schema, &(struct pt_hello){1, .version = ""},
                        &err));
    REQUIRE_SAYS(client.profile->machine.system, "Linux");
}

TEST(a_bad_request_is_refused)
{
    REQUIRE(!client_call(&client, "dance", NULL, NULL, &err));
    REQUIRE_SAYS(err.message, "no such method");
    REQUIRE(!client_call(&client, "capture", NULL, NULL, &err));
    REQUIRE_SAYS(err.message, "no app");
}

TEST(a_request_can_be_cancelled_and_the_next_one_works)
{
    struct pt_target target = {.sample = true, .frame = PT_MAX_FRAME};
    client.cancel_on_progress = true;
    REQUIRE(!client_call(&client, "capture", &pt_target_schema, &target, &err));
    REQUIRE(client.was_cancelled);

    client.cancel_on_progress = false;
    client.progress_records = 0;
    target.frame = 2;
    REQUIRE(client_call(&client, "capture", &pt_target_schema, &target, &err));
    const struct pt_replay *replay =
        client_replay(&client, (struct pt_job){PT_MODE_TIMING, .loops = 3}, &err);
    REQUIRE(replay && replay->stamps.count == 3 && replay->outcome.warmup_ns > 0);
    REQUIRE(client.progress_records >= 2);
}

TEST(a_replacement_must_match_a_shader)
{
    struct pt_replacement unknown = {.id = "0123456789ab"};
    struct pt_job job = {PT_MODE_PLAIN, .replacements = {&unknown, 1, 1}};
    REQUIRE(!client_replay(&client, job, &err));
    REQUIRE_SAYS(err.message, "no shader with the id 0123456789ab");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hello_checks_the_version),
        cmocka_unit_test(a_bad_request_is_refused),
        cmocka_unit_test(a_request_can_be_cancelled_and_the_next_one_works),
        cmocka_unit_test(a_replacement_must_match_a_shader),
    };
    return cmocka_run_group_tests(tests, connect_agent, disconnect);
}
