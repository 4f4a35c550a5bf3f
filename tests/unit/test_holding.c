/* Which frame later work gets: a real session, against a scripted agent. */
#include "base/file.h"
#include "tests/support/scripted_link.h"
#include "tests/support/unit.h"
#include "wire/rpc.h"

#include <unistd.h>

/* What one execution of a frame of one pass gives. */
struct frame {
    double vertices;
    uint64_t picture;
    char *shader, *executable;
};

static const struct frame original = {30, 7, "aaaa", "hash"};
static pt_bytes script;
static uint32_t request;
static struct pt_path top;
static struct pt_error err;
static struct pt_session *session;

#define SAY(...) REQUIRE(pt_pack_record(&script, PT_RECORD(__VA_ARGS__)))

static void answer(void)
{
    REQUIRE(pt_pack_result(&script, ++request, NULL, NULL));
}

static void refuse(char *message, bool not_held)
{
    REQUIRE(
        pt_pack_refusal(&script, ++request, &(struct pt_refusal){message, .not_held = not_held}));
}

static void greet(void)
{
    script.count = request = 0;
    SAY(MACHINE, .machine.name = "lab");
    answer();
}

static void say_held(enum pt_source source, struct frame frame)
{
    SAY(HELD, .held = {source, 5, .process = "game", .pid = 9, .executable = frame.executable});
    answer();
}

static void say_job(struct frame frame, uint32_t loops)
{
    struct pt_shader shader = {frame.shader, .stage = "vertex"};
    SAY(JOB, .job = {PT_MODE_STATISTICS, .loops = loops});
    SAY(PIPELINE, .pipeline = {1, .shaders = {&shader, 1}});
    SAY(WORK, .work.kind = PT_WORK_SUBMIT);
    SAY(WORK, .work = {PT_WORK_RENDER, .draws = 1, .pipelines = {(uint32_t[]){1}, 1}});
    SAY(COUNTS, .counts = {"input_vertices", .values = {(double[]){NAN, frame.vertices}, 2}});
    SAY(PICTURE, .picture = {1, 1, frame.picture});
    SAY(OUTCOME, .outcome = {2, .segments = 1});
    SAY(REPLAY_END, .replay_end = {1});
}

static void say_hold_and_check(enum pt_source source, struct frame frame)
{
    say_held(source, frame);
    say_job(frame, 0);
    answer();
}

static void say_shader(void)
{
    SAY(JOB, .job = {0});
    SAY(CODE, .code = {original.shader, {(uint8_t *)"code", 4}});
    SAY(REPLAY_END, .replay_end = {1});
    answer();
}

/* All but its release. Timing is refused, which saves scripting it. */
static void say_profile(void)
{
    greet();
    SAY(GPU, .gpu = {"Model", "Driver 2"});
    say_hold_and_check(PT_SOURCE_APP, original);
    for (uint32_t i = 0; i < 4; i++)
        say_job(original, i / 2);
    answer();
    refuse("no times", false);
}

static void play(void)
{
    script_set(script.items, script.count);
    script_trickle();
}

static void start(void)
{
    const struct pt_settings settings = {.target.sample = true, .no_validate = true};
    play();
    session = pt_session_start(&settings, "made.passtime", false, &err);
    REQUIRE(session && script_finishes(session, PT_TASK_COUNTERS));
}

static void finish(void)
{
    REQUIRE(pt_session_finish(session, &err));
    pt_session_free(session);
}

static void make_and_open(bool with_capture)
{
    say_profile();
    if (with_capture)
        SAY(CAPTURE, .capture = {"/cache/game.gfxr", "game", .frame = 5});
    else
        SAY(NOTICE, .notice = {PT_NOTICE_UNSOUND, "No capture was kept."});
    answer();
    start();
    finish();
    session = pt_session_open("made.passtime", &err);
    REQUIRE(session && pt_session_use_device(session, "local", &err));
    REQUIRE((*pt_session_profile(session)->capture.path != '\0') == with_capture);
    PT_EACH (notice, &pt_session_profile(session)->notices)
        REQUIRE(notice->kind == PT_NOTICE_INFO);
    greet();
}

/* Why the task Shaders was refused or failed; "" if it is done. */
static const char *save_shaders(void)
{
    if (!pt_session_holds(session))
        play();
    if (!pt_session_save_shaders(session, NULL, "shaders", true, &err))
        return err.message;
    return script_finishes(session, PT_TASK_SHADERS)
               ? ""
               : pt_session_profile(session)->tasks[PT_TASK_SHADERS].status.message;
}

TEST(a_faithful_capture_is_used)
{
    make_and_open(true);
    say_hold_and_check(PT_SOURCE_REPLAY, original);
    say_shader();
    assert_string_equal(save_shaders(), "");
}

static void refuses_capture(struct frame replayed, const char *difference)
{
    make_and_open(true);
    say_hold_and_check(PT_SOURCE_REPLAY, replayed);
    const char *why = save_shaders();
    REQUIRE_SAYS(why, "the capture is refused");
    REQUIRE_SAYS(why, difference);
    REQUIRE(pt_session_needs_consent(session));
}

TEST(a_capture_with_other_counts_is_refused)
{
    refuses_capture((struct frame){33, 7, "aaaa", ""}, "stage 0 has 33 input_vertices, not 30");
}

TEST(a_capture_with_another_picture_is_refused)
{
    refuses_capture((struct frame){30, 8, "aaaa", ""}, "another picture");
}

TEST(the_app_stands_in_for_a_capture_that_fails)
{
    make_and_open(true);
    pt_session_allow_relaunch(session);
    refuse("the replayer crashed", false);
    say_hold_and_check(PT_SOURCE_APP, original);
    say_shader();
    assert_string_equal(save_shaders(), "");
}

TEST(a_failed_replay_is_the_cause_and_names_its_driver)
{
    make_and_open(true);
    SAY(GPU, .gpu = {"Model", "Driver 1"});
    refuse("the replayer crashed\nIts last output:", false);
    REQUIRE_SAYS(save_shaders(), "Add --relaunch");
    assert_string_equal(pt_session_capture_lack(session),
                        "the replayer crashed. The replay ran on another driver than the profile "
                        "did: on Driver 1, and not on Driver 2.");
}

TEST(the_app_is_not_started_without_consent)
{
    make_and_open(false);
    REQUIRE_SAYS(save_shaders(), "no capture. Add --relaunch");
}

TEST(the_app_of_a_foreign_profile_is_never_started)
{
    make_and_open(false);
    pt_session_free(session);
    pt_folder_remove("state");
    session = pt_session_open("made.passtime", &err);
    REQUIRE(session && pt_session_use_device(session, "local", &err));
    pt_session_allow_relaunch(session);
    REQUIRE_SAYS(save_shaders(), "no record that you made");
    REQUIRE(!pt_session_needs_consent(session));
}

static void refuses_app(struct frame launched, const char *difference)
{
    make_and_open(false);
    pt_session_allow_relaunch(session);
    say_hold_and_check(PT_SOURCE_APP, launched);
    REQUIRE_SAYS(save_shaders(), difference);
}

TEST(another_executable_is_refused)
{
    refuses_app((struct frame){30, 7, "aaaa", "rebuilt"}, "no longer the program");
}

TEST(another_shader_is_refused)
{
    refuses_app((struct frame){30, 7, "bbbb", "hash"}, "lacks the shader aaaa");
}

TEST(a_frame_that_was_let_go_comes_back_from_its_capture)
{
    say_profile();
    refuse("the frame was let go", true);
    SAY(CAPTURE, .capture = {"/cache/game.gfxr", "game", .frame = 5});
    answer();
    say_hold_and_check(PT_SOURCE_REPLAY, original);
    say_shader();
    start();
    assert_string_equal(save_shaders(), "");
}

static int enter(__attribute__((unused)) void **state)
{
    top = pt_path_of("/tmp/passtime-test-XXXXXX");
    REQUIRE(mkdtemp(top.text) && chdir(top.text) == 0);
    setenv("XDG_STATE_HOME", pt_path_of("%s/state", top.text).text, 1);
    setenv("XDG_CACHE_HOME", pt_path_of("%s/cache", top.text).text, 1);
    return 0;
}

static int leave(__attribute__((unused)) void **state)
{
    finish();
    pt_folder_remove(top.text);
    PT_VEC_FREE(&script);
    return 0;
}

#define APART(name) cmocka_unit_test_setup_teardown(name, enter, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        APART(a_faithful_capture_is_used),
        APART(a_capture_with_other_counts_is_refused),
        APART(a_capture_with_another_picture_is_refused),
        APART(the_app_stands_in_for_a_capture_that_fails),
        APART(a_failed_replay_is_the_cause_and_names_its_driver),
        APART(the_app_is_not_started_without_consent),
        APART(the_app_of_a_foreign_profile_is_never_started),
        APART(another_executable_is_refused),
        APART(another_shader_is_refused),
        APART(a_frame_that_was_let_go_comes_back_from_its_capture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
