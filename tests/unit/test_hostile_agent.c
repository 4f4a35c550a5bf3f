/* A real session, against an agent that says what none should. Each test runs in TOP/a/b/out, and
 * then lists all that is under TOP. */
#include "base/file.h"
#include "tasks/record.h"
#include "tests/support/scripted_link.h"
#include "tests/support/unit.h"
#include "wire/rpc.h"

#include <fnmatch.h>
#include <ftw.h>
#include <unistd.h>

#define ESCAPE "../../escaped"

static pt_bytes script;
static uint32_t request;
static struct pt_path top;
static struct pt_error err;

#define SAY(...) REQUIRE(pt_pack_record(&script, PT_RECORD(__VA_ARGS__)))

static void answer(void)
{
    REQUIRE(pt_pack_result(&script, ++request, NULL, NULL));
}

static int greet(__attribute__((unused)) void **state)
{
    top = pt_path_of("/tmp/passtime-test-XXXXXX");
    REQUIRE(mkdtemp(top.text));
    const struct pt_path out = pt_path_of("%s/a/b/out", top.text);
    REQUIRE(pt_folder_make(out.text, &err) && chdir(out.text) == 0);
    setenv("XDG_STATE_HOME", "/dev/null/none", 1);
    request = 0;
    SAY(MACHINE, .machine.name = ESCAPE);
    answer();
    return 0;
}

static int tidy(__attribute__((unused)) void **state)
{
    pt_folder_remove(top.text);
    PT_VEC_FREE(&script);
    return 0;
}

static struct {
    const char *pattern;
    size_t matching, others;
} files;

static int count_file(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)place;
    if (type != FTW_D)
        ++*(fnmatch(files.pattern, path + strlen(top.text), FNM_PATHNAME) == 0 ? &files.matching
                                                                               : &files.others);
    return 0;
}

static void require_files(const char *pattern, size_t matching, size_t others)
{
    files = (__typeof__(files)){.pattern = pattern};
    nftw(top.text, count_file, 8, FTW_PHYS);
    assert_int_equal(files.matching, matching);
    assert_int_equal(files.others, others);
}

static void say_capture(void)
{
    SAY(CAPTURE, .capture = {ESCAPE ".gfxr", ESCAPE, .frame = 1, .hash = ESCAPE});
    SAY(DATA, .data.bytes = {(uint8_t *)"unasked", 7});
    SAY(KEPT, .kept.path = ESCAPE);
    SAY(HELD, .held.process = ESCAPE);
    answer();
}

static struct pt_session *start(const char *path)
{
    const struct pt_settings settings = {.target.sample = true, .no_validate = true};
    script_set(script.items, script.count);
    struct pt_session *session = pt_session_start(&settings, path, false, &err);
    REQUIRE(session);
    return session;
}

static void finish(struct pt_session *session)
{
    REQUIRE(pt_session_finish(session, &err));
    pt_session_free(session);
}

TEST(an_apps_name_cannot_move_the_profile)
{
    say_capture();
    struct pt_session *session = start("./");
    REQUIRE(script_finishes(session, PT_TASK_CAPTURE));
    finish(session);
    require_files("/a/b/out/______escaped-frame1-*.passtime", 1, 0);
}

TEST(a_machines_name_cannot_move_a_recording)
{
    SAY(TRACK, .track.id = 1);
    SAY(SAMPLES, .samples = {{(uint32_t[]){1}, 1}, {(uint64_t[]){5}, 1}, {(double[]){2}, 1}});
    answer();
    script_set(script.items, script.count);
    const struct pt_settings settings = {.kind = PT_KIND_SYSTEM};
    struct pt_trace_recorder *recorder =
        pt_recorder_start(&(struct pt_recorder_plan){&settings, .path = "./"}, &err);
    REQUIRE(recorder);
    while (pt_recorder_state(recorder) < PT_RECORDER_ENDED)
        pt_recorder_pump(recorder);
    REQUIRE(pt_recorder_finish(recorder, &err));
    pt_recorder_free(recorder);
    require_files("/a/b/out/______escaped-system-*.passtime", 1, 0);
}

/* Screenshot gets the pipeline. Then it and the other two tasks are refused. */
static void say_profile_with(struct pt_shader shader)
{
    say_capture();
    SAY(PIPELINE, .pipeline = {1, .shaders = {&shader, 1}});
    for (int task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        REQUIRE(pt_pack_refusal(&script, ++request, &(struct pt_refusal){.message = "no"}));
    REQUIRE(pt_bytes_append(&script, SCRIPT_SEPARATOR, sizeof SCRIPT_SEPARATOR - 1));
    request = 0;
    SAY(MACHINE, .machine.name = ESCAPE);
    answer();
}

static struct pt_session *start_and_reopen(void)
{
    struct pt_session *session = start("made.passtime");
    REQUIRE(script_finishes(session, PT_TASK_CAPTURE));
    finish(session);
    session = pt_session_open("made.passtime", &err);
    REQUIRE(session && pt_session_use_device(session, "local", &err));
    return session;
}

static void save_shader(char *id, char *stage, bool saved)
{
    say_profile_with((struct pt_shader){id, .stage = stage});
    say_capture();
    SAY(CODE, .code = {ESCAPE "-unasked", {(uint8_t *)"code", 4}});
    SAY(CODE, .code = {id, {(uint8_t *)"code", 4}});
    SAY(REPLAY_END, .replay_end = {1});
    answer();
    struct pt_session *session = start_and_reopen();
    REQUIRE(pt_session_save_shaders(session, NULL, "shaders", true, &err));
    REQUIRE(script_finishes(session, PT_TASK_SHADERS) == saved);
    finish(session);
    require_files("/a/b/out/shaders/0123.vertex.spv", saved, 1);
}

TEST(only_the_shaders_asked_for_are_saved)
{
    save_shader("0123", "vertex", true);
}

TEST(a_shaders_id_cannot_move_its_file)
{
    save_shader(ESCAPE, "vertex", false);
}

TEST(a_shaders_stage_cannot_move_its_file)
{
    save_shader("", "./" ESCAPE, false);
}

TEST(a_captures_path_cannot_move_its_export)
{
    say_profile_with((struct pt_shader){0});
    SAY(DATA, .data.bytes = {NULL, 0});
    say_capture();
    struct pt_session *session = start_and_reopen();
    REQUIRE(pt_session_export(session, PT_EXPORT_GFXR, "made.gfxr", false, &err));
    REQUIRE(script_finishes(session, PT_TASK_EXPORT));
    finish(session);
    require_files("/a/b/out/made.gfxr", 1, 1);
}

TEST(a_task_that_ends_without_its_replay_fails)
{
    say_capture();
    for (int task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        answer();
    struct pt_session *session = start("made.passtime");
    REQUIRE(!script_finishes(session, PT_TASK_SCREENSHOT));
    for (int task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        REQUIRE_SAYS(pt_session_profile(session)->tasks[task].status.message, "sent no replay");
    finish(session);
}

#define GREETED(name) cmocka_unit_test_setup_teardown(name, greet, tidy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GREETED(an_apps_name_cannot_move_the_profile),
        GREETED(a_machines_name_cannot_move_a_recording),
        GREETED(only_the_shaders_asked_for_are_saved),
        GREETED(a_shaders_id_cannot_move_its_file),
        GREETED(a_shaders_stage_cannot_move_its_file),
        GREETED(a_captures_path_cannot_move_its_export),
        GREETED(a_task_that_ends_without_its_replay_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
