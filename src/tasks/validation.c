#include "tasks/validation.h"

#include "analysis/sample_checks.h"
#include "base/clock.h"
#include "model/text.h"

#include <string.h>

enum {
    FRAME = 3,
    WATCHDOG_S = 15,
    MOST_ANDROID_CHECKS = 64,
    ALWAYS = PT_CAPABILITIES,
};

#define ON_A_PHONE "passtime has never run on a real phone; please report this output."
#define UPDATE "Update the driver, or choose another GPU with --gpu."

static const char *const fixes[PT_CAPABILITIES] = {
    [PT_CAN_CAPTURE] = "Install a Vulkan driver (on Debian: mesa-vulkan-drivers), and check that "
                       "`vulkaninfo` works.",
    [PT_CAN_REPLAY] = UPDATE,
    [PT_CAN_TIMESTAMPS] = UPDATE,
    [PT_CAN_STATISTICS] = UPDATE,
    [PT_CAN_HARDWARE_COUNTERS] =
        "Few drivers have them. Intel's need the sysctl "
        "dev.i915.perf_stream_paranoid=0 or dev.xe.observation_paranoid=0; "
        "Turnip needs TU_DEBUG=perfc.",
    [PT_CAN_EVIDENCE] = "It needs a kernel driver that reports DRM fdinfo, or NVIDIA's NVML. "
                        "Without it, keep other programs off the GPU.",
    [PT_CAN_OPENGL] = "Install Mesa's Zink and Xvfb (on Debian: libgl1, libgl1-mesa-dri, xvfb).",
    [PT_CAN_GFXRECONSTRUCT] =
        "It is optional: without it there are no captures, so no export to RenderDoc, and later "
        "work on a profile needs --relaunch. Unpack the Vulkan SDK into ~/VulkanSDK, or install "
        "GFXReconstruct (on Debian 12: gfxreconstruct).",
    [PT_CAN_RENDERDOC] = "Install RenderDoc (on Debian: librenderdoc), or name it in the "
                         "configuration.",
};

static bool is_android(const struct pt_validation *validation)
{
    return validation->operation.runner->connection.machine.android_api;
}

static bool set_text(char **place, const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        return false;
    pt_text_clean_lines(copy);
    free(*place);
    *place = copy;
    return true;
}

static bool note(struct pt_validation *validation, enum pt_capability what, bool passed,
                 const char *detail)
{
    struct pt_check *check = &validation->list.checks.items[what];
    check->state = passed ? PT_CHECK_PASSED : PT_CHECK_FAILED;
    check->blocks = !passed;
    const char *on_phone = what <= PT_CAN_TIMESTAMPS ? ON_A_PHONE : "";
    return set_text(&check->detail, detail) &&
           set_text(&check->fix, passed                   ? ""
                                 : is_android(validation) ? on_phone
                                                          : fixes[what]);
}

/* A profile says by itself that such a value is absent, so nothing need be blocked. */
static bool note_absence(struct pt_validation *validation, enum pt_capability what,
                         const char *because)
{
    bool ok = note(validation, what, false, because);
    validation->list.checks.items[what].blocks = false;
    return ok;
}

static bool judge(struct pt_validation *validation, enum pt_capability what,
                  bool (*is_right)(const struct pt_profile *profile, struct pt_error *found))
{
    bool passed = !validation->refused && is_right(validation->profile, &validation->why);
    return note(validation, what, passed, validation->why.message);
}

/* ---- Verdicts, each on the step's answer. False when out of memory. ---- */

/* Where apps cannot be profiled, it is of no use that the sample can. */
static bool judge_android(struct pt_validation *validation)
{
    struct pt_check *capture = &validation->list.checks.items[PT_CAN_CAPTURE];
    PT_EACH (check, &validation->list.checks) {
        if (!check->blocks || capture->blocks)
            continue;
        capture->blocks = true;
        return set_text(&capture->detail,
                        pt_path_of("it depends on a check that failed (%s: %.1500s)", check->name,
                                   check->detail)
                            .text) &&
               set_text(&capture->fix, check->fix);
    }
    return true;
}

static bool judge_capture(struct pt_validation *validation)
{
    return note(validation, PT_CAN_CAPTURE, !validation->refused,
                validation->refused ? validation->why.message : "a frame of the sample was taken");
}

static bool judge_replay(struct pt_validation *validation)
{
    const struct pt_gpu *gpu = &validation->profile->gpu;
    return judge(validation, PT_CAN_REPLAY, pt_sample_check_stages) &&
           (!*gpu->model ||
            set_text(&validation->list.gpu, pt_path_of("%s, %s", gpu->model, gpu->driver).text));
}

static bool judge_times(struct pt_validation *validation)
{
    if (validation->refused)
        return judge(validation, PT_CAN_TIMESTAMPS, pt_sample_check_times);
    const char *absence = pt_sample_check_absence(validation->profile, NULL);
    const struct pt_outcome *outcome = &PT_LAST(&validation->profile->replays)->outcome;
    const char *evidence = outcome->evidence;
    const char *blind = is_android(validation) && *outcome->unchecked_because
                            ? outcome->unchecked_because
                            : "passtime cannot detect when another program uses this GPU";
    return (absence ? note_absence(validation, PT_CAN_TIMESTAMPS, absence)
                    : judge(validation, PT_CAN_TIMESTAMPS, pt_sample_check_times)) &&
           (*evidence ? note(validation, PT_CAN_EVIDENCE, true, evidence)
                      : note_absence(validation, PT_CAN_EVIDENCE, blind));
}

static bool judge_counts(struct pt_validation *validation)
{
    const char *absence =
        validation->refused ? NULL : pt_sample_check_absence(validation->profile, "input_vertices");
    return absence ? note_absence(validation, PT_CAN_STATISTICS, absence)
                   : judge(validation, PT_CAN_STATISTICS, pt_sample_check_counts);
}

static bool judge_hardware(struct pt_validation *validation)
{
    if (!validation->refused && !PT_LAST(&validation->profile->replays)->outcome.hardware_counters)
        pt_error_set(&validation->why, "the driver lacks VK_KHR_performance_query");
    else if (!validation->refused &&
             pt_sample_check_hardware(validation->profile, &validation->why))
        return note(validation, PT_CAN_HARDWARE_COUNTERS, true, validation->why.message);
    return note_absence(validation, PT_CAN_HARDWARE_COUNTERS, validation->why.message);
}

/* A phone's driver seldom has the extension, and offers its counters to Perfetto. */
static bool judge_sampled(struct pt_validation *validation)
{
    if (!validation->refused && PT_LAST(&validation->profile->replays)->outcome.hardware_counters)
        return true;
    if (!validation->refused && pt_sample_check_sampled(validation->profile, &validation->why))
        return note(validation, PT_CAN_HARDWARE_COUNTERS, true, validation->why.message);
    return note_absence(validation, PT_CAN_HARDWARE_COUNTERS, validation->why.message);
}

static bool judge_gfxr_capture(struct pt_validation *validation)
{
    const struct pt_profile *profile = validation->profile;
    if (!validation->refused && *profile->capture.path)
        return note(validation, PT_CAN_GFXRECONSTRUCT, true, "");
    return note_absence(validation, PT_CAN_GFXRECONSTRUCT,
                        validation->refused ? validation->why.message
                        : profile->notices.count
                            ? PT_LAST(&profile->notices)->text
                            : "its capture layer or its replayer was not found");
}

static bool judge_gfxr_hold(struct pt_validation *validation)
{
    return !validation->refused ||
           note_absence(validation, PT_CAN_GFXRECONSTRUCT, validation->why.message);
}

static bool judge_gfxr_replay(struct pt_validation *validation)
{
    if (validation->refused || !pt_sample_check_stages(validation->profile, &validation->why))
        return note_absence(validation, PT_CAN_GFXRECONSTRUCT, validation->why.message);
    return note(validation, PT_CAN_GFXRECONSTRUCT, true,
                "the sample's frame was captured, and replayed correctly");
}

static bool judge_export(struct pt_validation *validation)
{
    if (!validation->refused)
        pt_error_set(&validation->why, "the sample's frame became an .rdc file of %.1f MB",
                     (double)validation->exported_bytes / 1e6);
    return note(validation, PT_CAN_RENDERDOC, !validation->refused && validation->exported_bytes,
                validation->why.message);
}

static bool judge_gl_capture(struct pt_validation *validation)
{
    return note(validation, PT_CAN_OPENGL, !validation->refused, validation->why.message);
}

static bool judge_gl_replay(struct pt_validation *validation)
{
    return judge(validation, PT_CAN_OPENGL, pt_sample_check_gl_picture);
}

/* ---- Requests ---- */

struct step;
typedef bool asker(struct pt_validation *validation, const struct step *step, struct pt_error *err);

struct step {
    const char *text;
    asker *ask;
    size_t needs; /* a capability that must have passed, or ALWAYS */
    bool (*judge)(struct pt_validation *validation);
    enum pt_gl gl;
    struct pt_job job;
    enum {
        ANYWHERE,
        ON_LINUX,
        ON_ANDROID,
    } where;
};

static bool ask_android(struct pt_validation *validation, const struct step *step,
                        struct pt_error *err)
{
    (void)step;
    return pt_runner_ask(validation->operation.runner, "checks", NULL, NULL, err);
}

static bool ask_gpus(struct pt_validation *validation, const struct step *step,
                     struct pt_error *err)
{
    (void)step;
    return pt_runner_ask(validation->operation.runner, "gpus", NULL, NULL, err);
}

static bool hold(struct pt_validation *validation, const struct pt_hold_request *request,
                 struct pt_error *err)
{
    pt_profile_free(validation->profile);
    validation->profile = pt_profile_new();
    return (validation->profile || PT_FAIL_MEMORY(err)) &&
           pt_runner_ask(validation->operation.runner, "hold", &pt_hold_request_schema, request,
                         err);
}

static bool ask_sample(struct pt_validation *validation, const struct step *step,
                       struct pt_error *err)
{
    const struct pt_hold_request request = {
        {.sample = true, .frame = FRAME, .gl = step->gl, .watchdog_s = WATCHDOG_S},
        .keeps_capture = step->gl == PT_GL_NONE};
    return hold(validation, &request, err);
}

static struct pt_target capture_of(const struct pt_validation *validation)
{
    return (struct pt_target){
        .capture = *PT_LAST(&validation->captures), .frame = FRAME, .watchdog_s = WATCHDOG_S};
}

static bool ask_capture(struct pt_validation *validation, const struct step *step,
                        struct pt_error *err)
{
    (void)step;
    return hold(validation, &(struct pt_hold_request){.target = capture_of(validation)}, err);
}

static bool ask_job(struct pt_validation *validation, const struct step *step, struct pt_error *err)
{
    struct pt_job job = step->job;
    job.describe = validation->profile->replays.count == 0;
    if (job.mode == PT_MODE_SAMPLED && !job.describe)
        job.period_ns = PT_LAST(&validation->profile->replays)->outcome.sampling_period_ns;
    return pt_runner_ask(validation->operation.runner, "run", &pt_job_list_schema,
                         &(struct pt_job_list){{&job, 1, 1}}, err);
}

static bool ask_release(struct pt_validation *validation, const struct step *step,
                        struct pt_error *err)
{
    (void)step;
    return pt_runner_ask(validation->operation.runner, "release", &pt_release_schema,
                         &(struct pt_release){false}, err);
}

static bool ask_export(struct pt_validation *validation, const struct step *step,
                       struct pt_error *err)
{
    const struct pt_target capture = capture_of(validation);
    (void)step;
    return pt_runner_ask(validation->operation.runner, "renderdoc", &pt_target_schema, &capture,
                         err);
}

static bool ask_tidy(struct pt_validation *validation, const struct step *step,
                     struct pt_error *err)
{
    /* Clearing without names would clear them all. */
    const struct pt_cache_request tidy = {validation->captures.count ? PT_CACHE_CLEAR
                                                                     : PT_CACHE_LIST,
                                          validation->captures, .unnoted = true};
    (void)step;
    return pt_runner_ask(validation->operation.runner, "captures", &pt_cache_request_schema, &tidy,
                         err);
}

static const struct step steps[] = {
    {"GPUs", ask_gpus, ALWAYS, .where = ON_LINUX},
    {"Android", ask_android, ALWAYS, judge_android, .where = ON_ANDROID},
    {"capture", ask_sample, ALWAYS, .judge = judge_capture},
    {"replay", ask_job, PT_CAN_CAPTURE, judge_replay, .job = {.picture = PT_PICTURE_PIXELS}},
    {"timestamps", ask_job, PT_CAN_REPLAY, judge_times,
     .job = {PT_MODE_TIMING, .unmeasured = 1, .loops = 4}},
    {"statistics", ask_job, PT_CAN_REPLAY, judge_counts, .job = {PT_MODE_STATISTICS}},
    {"hardware counters", ask_job, PT_CAN_REPLAY, judge_hardware,
     .job = {PT_MODE_HARDWARE, .loops = 1}},
    {"hardware counters", ask_job, PT_CAN_REPLAY, judge_sampled,
     .job = {PT_MODE_SAMPLED, .unmeasured = 1, .loops = 10}, ON_ANDROID},
    {"GFXReconstruct", ask_release, PT_CAN_REPLAY, judge_gfxr_capture, .where = ON_LINUX},
    {"GFXReconstruct", ask_capture, PT_CAN_GFXRECONSTRUCT, judge_gfxr_hold, .where = ON_LINUX},
    {"GFXReconstruct", ask_job, PT_CAN_GFXRECONSTRUCT, judge_gfxr_replay,
     .job = {.picture = PT_PICTURE_PIXELS}, ON_LINUX},
    {"RenderDoc", ask_export, PT_CAN_GFXRECONSTRUCT, judge_export, .where = ON_LINUX},
    {"OpenGL", ask_sample, PT_CAN_REPLAY, judge_gl_capture, .gl = PT_GL_ZINK, .where = ON_LINUX},
    {"OpenGL", ask_job, PT_CAN_OPENGL, judge_gl_replay, .job = {.picture = PT_PICTURE_PIXELS},
     ON_LINUX},
    {"tidying up", ask_release, .needs = ALWAYS},
    {"tidying up", ask_tidy, .needs = ALWAYS},
};

/* ---- The operation ---- */

static bool begin_list(struct pt_validation *validation)
{
    struct pt_checklist *list = &validation->list;
    const struct pt_machine *machine = &validation->operation.runner->connection.machine;
    validation->started_ns = pt_now_ns();
    list->made_unix_s = (uint64_t)time(NULL);
    bool ok = set_text(&list->fingerprint, machine->fingerprint) && set_text(&list->gpu, "");
    /* A phone's own checks take the place of the last. */
    const size_t count = is_android(validation) ? PT_CAN_OPENGL : PT_CAPABILITIES;
    for (size_t i = 0; ok && i < count; i++)
        ok = PT_APPEND(&list->checks, (struct pt_check){0}) &&
             set_text(&PT_LAST(&list->checks)->id, pt_capabilities[i].id) &&
             set_text(&PT_LAST(&list->checks)->name, pt_capabilities[i].name) &&
             set_text(&PT_LAST(&list->checks)->detail, "it depends on a check that failed") &&
             set_text(&PT_LAST(&list->checks)->fix, "");
    return ok;
}

static bool finish(struct pt_validation *validation)
{
    const struct pt_checklist before = *validation->out;
    validation->list.elapsed_ns = pt_now_ns() - validation->started_ns;
    pt_checklist_save(&validation->operation.runner->connection, &validation->list);
    *validation->out = validation->list;
    validation->list = before;
    return true;
}

static bool judge_step(struct pt_validation *validation)
{
    const struct step *step = &steps[validation->step++];
    if (!validation->refused && step->ask == ask_job && !validation->profile->replays.count) {
        validation->refused = true;
        pt_error_set(&validation->why, "the agent sent no replay");
    }
    return !step->judge || step->judge(validation);
}

static bool applies(const struct pt_validation *validation, const struct step *step)
{
    const struct pt_check *checks = validation->list.checks.items;
    if (step->where == (is_android(validation) ? ON_LINUX : ON_ANDROID))
        return false;
    if (step->needs == ALWAYS)
        return step->ask != ask_sample || !checks[PT_CAN_CAPTURE].blocks;
    return checks[step->needs].state == PT_CHECK_PASSED;
}

static void report(struct pt_validation *validation, const char *text)
{
    struct pt_path line = pt_path_of("validating: %s", text);
    pt_operation_report(
        &validation->operation,
        (struct pt_progress){line.text, (uint32_t)validation->step + 1, .total = PT_COUNT(steps)});
}

static bool validation_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_validation *validation = (struct pt_validation *)operation;
    if (operation->steps == 0 && !begin_list(validation))
        return PT_FAIL_MEMORY(err);
    if (operation->steps > 0 && !judge_step(validation))
        return PT_FAIL_MEMORY(err);
    for (; validation->step < PT_COUNT(steps); validation->step++) {
        const struct step *step = &steps[validation->step];
        if (!applies(validation, step))
            continue;
        validation->refused = false;
        *validation->why.message = '\0';
        report(validation, step->text);
        return step->ask(validation, step, err);
    }
    return finish(validation);
}

static void take_from_android(struct pt_validation *validation, struct pt_record *record)
{
    pt_record_edit_text(record, pt_text_clean_lines);
    if (record->type == PT_RECORD_CHECK && validation->list.checks.count < MOST_ANDROID_CHECKS &&
        PT_APPEND(&validation->list.checks, record->as.check))
        record->type = PT_RECORD_UNKNOWN;
}

static bool take_from_sample(struct pt_validation *validation, struct pt_record *record)
{
    bool ok = true;
    if (record->type == PT_RECORD_DATA) {
        validation->exported_bytes += record->as.data.bytes.count;
    } else if (record->type == PT_RECORD_GPU && validation->step == 0) {
        pt_record_edit_text(record, pt_text_clean);
        ok = pt_strings_add(&validation->list.gpus, "%s", record->as.gpu.model);
    } else if (record->type == PT_RECORD_CAPTURE && steps[validation->step].ask != ask_capture) {
        ok = pt_strings_add(&validation->captures, "%s", record->as.capture.path);
    }
    if (validation->profile && !validation->refused) {
        validation->refused = !pt_profile_add(validation->profile, record, &validation->why);
        record->type = PT_RECORD_UNKNOWN;
    }
    return ok;
}

static enum pt_taking validation_take(struct pt_operation *operation, struct pt_record *record,
                                      struct pt_error *err)
{
    struct pt_validation *validation = (struct pt_validation *)operation;
    if (record->type == PT_RECORD_PROGRESS && record->as.progress.announce)
        return PT_PASSED;
    if (steps[validation->step].ask == ask_android)
        take_from_android(validation, record);
    else
        return pt_taken_if(take_from_sample(validation, record) || PT_FAIL_MEMORY(err));
    return PT_TAKEN;
}

static bool validation_recover(struct pt_operation *operation, const struct pt_result *failure)
{
    struct pt_validation *validation = (struct pt_validation *)operation;
    validation->refused = true;
    validation->why = failure->why;
    return failure->ending == PT_ENDED_FAILED && steps[validation->step].ask != ask_android;
}

static void validation_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_validation *validation = (struct pt_validation *)operation;
    (void)result;
    pt_checklist_free(&validation->list);
    pt_profile_free(validation->profile);
    pt_strings_free(&validation->captures);
}

void pt_validation_start(struct pt_validation *validation, struct pt_runner *runner,
                         struct pt_checklist *out)
{
    static const struct pt_operation_ops ops = {.step = validation_step,
                                                .take = validation_take,
                                                .recover = validation_recover,
                                                .end = validation_end};
    *validation = (struct pt_validation){.out = out};
    pt_runner_start(runner, &validation->operation, &ops);
}

bool pt_validation_start_if_due(struct pt_validation *validation, struct pt_client *client,
                                const struct pt_settings *settings, enum pt_task_id first)
{
    struct pt_error unused;
    client->checked |= settings->no_validate || getenv("PASSTIME_NO_VALIDATE");
    if (client->checked)
        return false;
    pt_checklist_free(&client->checklist);
    client->checked = pt_checklist_load(&client->runner.connection, &client->checklist);
    for (enum pt_task_id task = first; task < PT_TASK_COUNT; task++)
        client->checked &=
            pt_checklist_allows(&client->checklist, &settings->target, task, &unused);
    if (client->checked)
        return false;
    client->holder = NULL;
    pt_runner_announce(&client->runner, "validating the device, which is new or has changed");
    pt_validation_start(validation, &client->runner, &client->checklist);
    return true;
}
