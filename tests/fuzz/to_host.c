/* All that an agent says to a real session. The linker puts the input in place of the link.
 *
 * The first byte picks the profile's kind, and for a frame whether the device is validated first.
 * Each further link that the host opens gets what follows the next SEPARATOR: after a frame, for
 * an explanation, the shaders and the capture. */
#include "link/link.h"
#include "session/experiments.h"
#include "session/recorder.h"
#include "store/store.h"
#include "tests/fuzz/fuzz.h"

#include <ftw.h>
#include <string.h>
#include <unistd.h>

#define SEPARATOR "\xa4next"

static struct {
    const uint8_t *at, *end, *all_end;
} input;

struct pt_link *__wrap_pt_link_open_local(struct pt_error *err)
{
    const size_t length = sizeof SEPARATOR - 1;
    input.at = input.end;
    const uint8_t *next = memmem(input.at, (size_t)(input.all_end - input.at), SEPARATOR, length);
    input.end = next ? next + length : input.all_end;
    struct pt_link *link = calloc(1, sizeof *link);
    HOLDS(link && err);
    link->fd = -1;
    return link;
}

ssize_t __wrap_pt_link_exchange(struct pt_link *link, void *buffer, size_t size)
{
    size = PT_MIN(PT_MIN(size, 1000), (size_t)(input.end - input.at));
    link->outgoing.count = 0;
    memcpy(buffer, input.at, size);
    input.at += size;
    return size ? (ssize_t)size : -1;
}

void __wrap_pt_link_close(struct pt_link *link, struct pt_error *ending)
{
    if (ending)
        pt_error_set(ending, "the input has ended");
    if (link)
        PT_VEC_FREE(&link->outgoing);
    free(link);
}

bool __real_pt_answers_stages(const struct pt_profile *profile, struct pt_error *found);

/* A seed's picture is too small to pass, and the later checks rest on this one. */
bool __wrap_pt_answers_stages(const struct pt_profile *profile, struct pt_error *found)
{
    return __real_pt_answers_stages(profile, found) || strstr(found->message, "no picture");
}

static bool is_done(struct pt_session *session, enum pt_task_id task)
{
    while (pt_session_busy(session))
        pt_session_pump(session);
    return pt_session_profile(session)->tasks[task].status.state == PT_TASK_DONE;
}

static bool run_on_request(enum pt_task_id task)
{
    struct pt_error err;
    struct pt_session *session = pt_session_open("out/made.passtime", &err);
    HOLDS(session && pt_session_use_device(session, "local", &err));
    const pt_works *works = &pt_session_profile(session)->works;
    if (task == PT_TASK_EXPLAIN && works->count > 1)
        pt_session_explain(session, &works->items[1], PT_FEWEST_ROUNDS, &err);
    else if (task == PT_TASK_SHADERS)
        pt_session_save_shaders(session, NULL, "out/shaders", false, &err);
    else if (task == PT_TASK_EXPORT)
        pt_session_export(session, PT_EXPORT_GFXR, "out/made.gfxr", false, &err);
    const bool done = is_done(session, task);
    HOLDS(pt_session_finish(session, &err));
    pt_session_free(session);
    return done;
}

static bool make_frame(const struct pt_settings *settings)
{
    struct pt_error err;
    struct pt_session *session = pt_session_start(settings, "out/made.passtime", false, &err);
    HOLDS(session);
    bool done = is_done(session, PT_TASK_COUNTERS);
    HOLDS(pt_session_finish(session, &err));
    pt_session_free(session);
    static const enum pt_task_id later[] = {PT_TASK_EXPLAIN, PT_TASK_SHADERS, PT_TASK_EXPORT};
    for (size_t i = 0; i < PT_COUNT(later) && input.end < input.all_end; i++)
        done &= access("out/made.passtime", F_OK) == 0 && run_on_request(later[i]);
    return done;
}

static bool record(const struct pt_settings *settings)
{
    struct pt_error err;
    const struct pt_recorder_plan plan = {settings, "out/made.passtime", .most_bars = 4,
                                          .capture_over_ns = 1};
    struct pt_recorder *recorder = pt_recorder_start(&plan, &err);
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
    input.end = data + 1;
    input.all_end = data + size;
    setenv("XDG_CACHE_HOME", "/dev/null/none", 1); /* so that no validation is remembered */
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
