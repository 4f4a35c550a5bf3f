/* All that an agent says to a real session.
 *
 * The first byte picks the profile's kind, and for a frame whether the device is validated first.
 * After a frame, further links carry an explanation, the shaders, pictures and the capture. */
#include "store/store.h"
#include "tasks/experiments.h"
#include "tasks/record.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/scripted_link.h"

#include <ftw.h>
#include <string.h>
#include <unistd.h>

bool __real_pt_sample_check_stages(const struct pt_profile *profile, struct pt_error *found);

/* A seed's picture is too small to pass, and the later checks rest on this one. */
bool __wrap_pt_sample_check_stages(const struct pt_profile *profile, struct pt_error *found)
{
    return __real_pt_sample_check_stages(profile, found) || strstr(found->message, "no picture");
}

static bool run_on_request(enum pt_task_id task, enum pt_picture_subject subject)
{
    struct pt_error err;
    struct pt_session *session = pt_session_open("out/made.passtime", &err);
    HOLDS(session && pt_session_use_device(session, "local", &err));
    pt_session_allow_relaunch(session);
    const pt_works *works = &pt_session_profile(session)->works;
    if (task == PT_TASK_EXPLAIN && works->count > 1)
        pt_session_explain(session, &works->items[1], PT_FEWEST_ROUNDS, &err);
    else if (task == PT_TASK_SHADERS)
        pt_session_save_shaders(session, NULL, "out/shaders", false, &err);
    else if (task == PT_TASK_INSPECT)
        pt_session_inspect(session, &(pt_strings){0}, &(pt_u32s){0}, &err);
    else if (task == PT_TASK_PICTURE)
        pt_session_fetch_picture(session, (struct pt_picture_wish){subject, .work = 1}, &err);
    else if (task == PT_TASK_EXPORT)
        pt_session_export(session, PT_EXPORT_GFXR, "out/made.gfxr", false, &err);
    const bool done = script_finishes(session, task);
    HOLDS(pt_session_finish(session, &err));
    pt_session_free(session);
    return done;
}

static bool make_frame(const struct pt_settings *settings)
{
    struct pt_error err;
    struct pt_session *session = pt_session_start(settings, "out/made.passtime", false, &err);
    HOLDS(session);
    bool done = script_finishes(session, PT_TASK_TIMING);
    HOLDS(pt_session_finish(session, &err));
    pt_session_free(session);
    static const struct {
        enum pt_task_id task;
        enum pt_picture_subject subject;
    } later[] = {{.task = PT_TASK_EXPLAIN},
                 {.task = PT_TASK_SHADERS},
                 {.task = PT_TASK_INSPECT},
                 {PT_TASK_PICTURE, PT_SUBJECT_DRAW},
                 {PT_TASK_PICTURE, PT_SUBJECT_OVERDRAW},
                 {.task = PT_TASK_EXPORT}};
    for (size_t i = 0; i < PT_COUNT(later) && script_goes_on(); i++)
        done &= access("out/made.passtime", F_OK) == 0 &&
                run_on_request(later[i].task, later[i].subject);
    return done;
}

static bool record(const struct pt_settings *settings)
{
    struct pt_error err;
    const struct pt_recorder_plan plan = {settings, "out/made.passtime", .most_bars = 4,
                                          .capture_over_ns = 1};
    struct pt_trace_recorder *recorder = pt_recorder_start(&plan, &err);
    HOLDS(recorder);
    while (pt_recorder_state(recorder) < PT_RECORDER_ENDED)
        pt_recorder_pump(recorder);
    HOLDS(pt_recorder_finish(recorder, &err));
    const bool done = pt_profile_complete(pt_session_profile(pt_recorder_session(recorder)));
    pt_recorder_free(recorder);
    return done;
}

static int check_place(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    HOLDS(type == FTW_D || strcmp(path, "out/made.passtime") == 0 ||
          strcmp(path, "out/made.gfxr") == 0 ||
          (place->level == 2 && strncmp(path, "out/shaders/", 12) == 0));
    return 0;
}

bool fuzz_to_host(const uint8_t *data, size_t size)
{
    if (!size)
        return false;
    struct pt_error err;
    const struct pt_settings settings = {
        .kind = data[0] % 4 % 3, .target.sample = true, .loops = 1, .no_validate = data[0] % 4 < 3};
    script_set(data + 1, size - 1);
    setenv("XDG_CACHE_HOME", "/dev/null/none", 1); /* so that no validation is remembered */
    struct pt_path state;
    pt_folder_remove("origins");
    HOLDS(pt_folder_make("origins", &err) && realpath("origins", state.text));
    setenv("XDG_STATE_HOME", state.text, 1);
    unsetenv("PASSTIME_NO_VALIDATE");
    pt_folder_remove("out");
    HOLDS(pt_folder_make("out", &err));
    const bool done = settings.kind == PT_KIND_FRAME ? make_frame(&settings) : record(&settings);
    nftw("out", check_place, 4, FTW_PHYS);
    if (access("out/made.passtime", F_OK) == 0) {
        struct pt_profile *profile = pt_store_load("out/made.passtime", &err);
        HOLDS(profile);
        pt_profile_free(profile);
    }
    return done;
}
