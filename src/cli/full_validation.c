#include "cli/full_validation.h"

#include "analysis/accuracy.h"
#include "analysis/known_cases.h"
#include "base/clock.h"
#include "base/process.h"
#include "base/signals.h"
#include "base/xdg.h"
#include "cli/progress.h"
#include "config/device.h"
#include "model/private.h"
#include "report/wording.h"

#include <string.h>
#include <unistd.h>

#define TEST_APP "passtime-testapp"

enum {
    PROFILES = 8,
    ROUNDS = 4,
    FEWEST_DRAWS = 10,
    MOST_DRAWS = 10000,
};

static const char report_it[] = "Please attach this report to a bug report.";

struct bench {
    const struct pt_settings *settings;
    struct pt_checklist *list;
    struct pt_path folder, test_app;
    struct pt_status_line status;
    bool is_wrong;
    struct pt_error lacking; /* the names of what the driver cannot do */
    bool failed;             /* for a reason that is no finding, which is in *err */
    struct pt_error *err;
};

/* Without a summary, `why` has the first failure. */
struct taken {
    struct pt_session *session;
    struct pt_summary *summary;
    struct pt_error why;
};

static void add_check(struct bench *bench, const char *id, const char *name,
                      enum pt_check_state state, const char *detail, const char *fix)
{
    if (!bench->failed && !pt_checklist_add(bench->list, id, name, state, detail, fix))
        bench->failed = !PT_FAIL_MEMORY(bench->err);
}

/* Takes a name, or a reason such as "this case needs NAME, which the driver lacks". */
static void add_lack(struct bench *bench, const char *text)
{
    const char *needs = strstr(text, "needs "), *start = needs ? needs + strlen("needs ") : text;
    const struct pt_line name = pt_line_of("%.*s", (int)strcspn(start, ",\n"), start);
    if (!strstr(bench->lacking.message, name.text))
        pt_error_append(&bench->lacking, "%s%s", *bench->lacking.message ? ", " : "", name.text);
}

static void await(struct bench *bench, struct pt_session *session)
{
    while (!bench->failed && pt_session_busy(session)) {
        struct pollfd sources[] = {pt_session_poll(session), {pt_signals_fd(), POLLIN, 0}};
        poll(sources, PT_COUNT(sources), -1);
        pt_session_pump(session);
        if (pt_signals_take())
            bench->failed = !PT_FAIL(bench->err, "interrupted");
    }
}

/* The frame stays held until the session is finished or dropped. */
static struct taken take(struct bench *bench, struct pt_target target, uint32_t loops,
                         const char *what)
{
    struct taken taken = {0};
    if (bench->failed)
        return taken;
    const struct pt_settings settings = {.target = target,
                                         .loops = loops,
                                         .device = bench->settings->device,
                                         .gpu = bench->settings->gpu,
                                         .no_validate = true,
                                         .no_capture = true};
    pt_status_show(&bench->status, pt_line_of("validating: %s", what).text);
    taken.session = pt_session_start(
        &settings, pt_path_of("%s/check.passtime", bench->folder.text).text, true, &taken.why);
    if (!taken.session)
        return taken;
    await(bench, taken.session);
    const struct pt_profile *profile = pt_session_profile(taken.session);
    for (enum pt_task_id id = 0; id < PT_TASK_COUNT && !*taken.why.message; id++)
        if (profile->tasks[id].status.state == PT_TASK_FAILED)
            pt_error_set(&taken.why, "%s", profile->tasks[id].status.message);
    if (!bench->failed && !*taken.why.message && !(taken.summary = pt_summary_new(profile)))
        bench->failed = !PT_FAIL_MEMORY(bench->err);
    return taken;
}

static void drop(struct taken *taken)
{
    pt_summary_free(taken->summary);
    pt_session_free(taken->session);
}

/* The test app's last line says why it gave up. */
static const char *reason_to_skip(const struct taken *taken)
{
    const char *line = strstr(taken->why.message, TEST_APP ": ");
    return line && strstr(taken->why.message, "with code 77") ? line + strlen(TEST_APP ": ") : NULL;
}

static void check_case(struct bench *bench, const struct pt_known_case *known)
{
    char *argv[] = {bench->test_app.text, known->name, "--headless"};
    struct taken taken = take(
        bench, (struct pt_target){PT_VEC_VIEW(argv, PT_COUNT(argv)), .frame = PT_KNOWN_CASE_FRAME},
        2, known->name);
    const char *skipped = reason_to_skip(&taken);
    struct pt_error found = {"its counts, times and picture are as they should be"};
    if (!taken.summary)
        found = pt_public_message(taken.why.message);
    const bool holds = taken.summary && pt_known_case_holds(known, taken.summary, &found);
    add_check(bench, pt_line_of("case_%s", known->name).text,
              pt_line_of("Case %s", known->name).text,
              skipped ? PT_CHECK_SKIPPED
              : holds ? PT_CHECK_PASSED
                      : PT_CHECK_FAILED,
              skipped ? skipped : found.message, report_it);
    if (skipped && !strstr(skipped, "headers"))
        add_lack(bench, skipped);
    bench->is_wrong |= !skipped && !holds;
    drop(&taken);
}

/* NaN unless the profile is sound. */
static double time_draws(struct bench *bench, uint32_t draws, bool must_be_sound)
{
    struct pt_line count = pt_line_of("%u", draws);
    char *argv[] = {bench->test_app.text, "scaled", "--headless", "--count", count.text};
    struct taken taken = take(
        bench, (struct pt_target){PT_VEC_VIEW(argv, PT_COUNT(argv)), .frame = PT_KNOWN_CASE_FRAME},
        20, "ratios of work");
    const struct pt_summary *summary = taken.summary;
    const double took_ns =
        summary && summary->stages.count > 1 && (summary->sound || !must_be_sound)
            ? summary->stages.items[1].duration.mean
            : NAN;
    drop(&taken);
    return took_ns;
}

static void check_ratios(struct bench *bench)
{
    const double wanted_ns = 2 * PT_MS; /* beside which the pass's fixed cost is small */
    const double draws = FEWEST_DRAWS * wanted_ns / time_draws(bench, FEWEST_DRAWS, false);
    const uint32_t fewest = (uint32_t)fmin(fmax(draws, FEWEST_DRAWS), MOST_DRAWS);
    double rounds_ns[ROUNDS][PT_WORK_STEPS];
    struct pt_error detail;
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < PT_WORK_STEPS; i++) {
            const unsigned step = round % 2 ? PT_WORK_STEPS - 1 - i : i;
            rounds_ns[round][step] = time_draws(bench, fewest << step, true);
        }
    }
    const enum pt_check_state state = pt_accuracy_of_ratios(rounds_ns, ROUNDS, &detail);
    add_check(bench, "ratios", "Ratios of work", state, detail.message,
              "The draws hide each other, so a GPU that removes hidden surfaces may be right. "
              "Otherwise, please report it.");
}

static void check_statistics(struct bench *bench, struct pt_session *session)
{
    const struct pt_profile *profile = pt_session_profile(session);
    struct pt_error unused;
    if (!profile->pipelines.count || !profile->pipelines.items->shaders.count)
        return;
    uint32_t number = profile->pipelines.items->number;
    if (!pt_session_inspect(session, &(pt_strings){0}, &(pt_u32s)PT_VEC_VIEW(&number, 1), &unused))
        return;
    await(bench, session);
    if (pt_shader_facts_lack(pt_session_shader_facts(session), number,
                             profile->pipelines.items->shaders.items->stage))
        add_lack(bench, "shader statistics");
}

static void check_sample(struct bench *bench)
{
    const struct pt_target sample = {.sample = true, .frame = PT_KNOWN_CASE_FRAME};
    struct taken profiles[PROFILES];
    const struct pt_summary *sound[PROFILES];
    struct pt_error detail = {"the sample could not be profiled"}, fix = {""};
    enum pt_check_state state = PT_CHECK_SKIPPED;
    size_t count = 0;
    for (size_t i = 0; i < PROFILES; i++) {
        struct taken *taken = &profiles[i];
        *taken = take(bench, sample, 50, "repeated profiles");
        if (!taken->summary)
            continue;
        pt_summary_free(taken->summary);
        if (i == 0)
            check_statistics(bench, taken->session);
        pt_session_finish(taken->session, &taken->why);
        taken->summary = pt_summary_new(pt_session_profile(taken->session));
        if (taken->summary && taken->summary->sound)
            sound[count++] = taken->summary;
    }
    if (profiles->summary)
        state = pt_accuracy_of_warmup(profiles->summary, &detail, &fix);
    add_check(bench, "warmup", "Warm-up", state, detail.message, fix.message);
    state = pt_accuracy_of_margins(sound, count, &detail);
    add_check(bench, "agreement", "Repeated profiles", state, detail.message, report_it);
    for (size_t i = 0; i < PROFILES; i++)
        drop(&profiles[i]);
}

/* It is not copied to another machine. */
static bool find_test_app(const struct pt_settings *settings, struct pt_path *out)
{
    if (!pt_config_is_local(settings->device))
        return false;
    if (!pt_locate_own(TEST_APP, out, &(struct pt_error){""}))
        *out = pt_program_find(TEST_APP, NULL);
    return *out->text;
}

bool pt_validate_fully(const struct pt_settings *settings, struct pt_checklist *list,
                       bool *is_wrong, struct pt_error *err)
{
    const uint64_t start_ns = pt_now_ns();
    struct bench bench = {settings, list,
                          pt_xdg_path(PT_XDG_CACHE, pt_line_of("validating-%d", getpid()).text),
                          .err = err};
    if (!pt_folder_make(bench.folder.text, err))
        return false;
    check_sample(&bench);
    if (find_test_app(settings, &bench.test_app)) {
        check_ratios(&bench);
        for (const struct pt_known_case *known = pt_known_cases; known->name; known++)
            check_case(&bench, known);
    } else {
        add_check(&bench, "cases", "Cases and ratios", PT_CHECK_SKIPPED,
                  "they need the test app: run the portable archive on the device itself", "");
    }
    add_check(&bench, "lacking", "The driver lacks",
              *bench.lacking.message ? PT_CHECK_SKIPPED : PT_CHECK_PASSED,
              *bench.lacking.message ? bench.lacking.message : "nothing that was tried", "");
    pt_status_show(&bench.status, "");
    pt_folder_remove(bench.folder.text);
    list->elapsed_ns += pt_now_ns() - start_ns;
    *is_wrong = bench.is_wrong;
    return !bench.failed;
}
