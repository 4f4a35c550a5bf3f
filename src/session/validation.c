#include "session/validation.h"

#include "base/clock.h"
#include "model/text.h"
#include "session/answers.h"

#include <string.h>

enum {
    FRAME = 3,
    WATCHDOG_S = 15,
    ALWAYS = PT_CAPABILITIES,
};

#define UPDATE "Update the driver, or choose another GPU with --gpu."

static const char *const fixes[PT_CAPABILITIES] = {
    [PT_CAN_CAPTURE] = "Install GFXReconstruct and a Vulkan driver (on Debian: gfxreconstruct, "
                       "mesa-vulkan-drivers), and check that `vulkaninfo` works.",
    [PT_CAN_REPLAY] = "Install gfxrecon-replay and the capture layer from one release of "
                      "GFXReconstruct.",
    [PT_CAN_TIMESTAMPS] = UPDATE,
    [PT_CAN_STATISTICS] = UPDATE,
    [PT_CAN_HARDWARE_COUNTERS] =
        "Few drivers have them. Intel's need the sysctl "
        "dev.i915.perf_stream_paranoid=0 or dev.xe.observation_paranoid=0; "
        "Turnip needs TU_DEBUG=perfc.",
    [PT_CAN_EVIDENCE] = "It needs a kernel driver that reports DRM fdinfo, or NVIDIA's NVML. "
                        "Without it, keep other programs off the GPU.",
    [PT_CAN_OPENGL] = "Install Mesa's Zink and Xvfb (on Debian: libgl1, libgl1-mesa-dri, xvfb).",
    [PT_CAN_RENDERDOC] = "Install RenderDoc (on Debian: librenderdoc), or name it in the "
                         "configuration.",
};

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
    return set_text(&check->detail, detail) && set_text(&check->fix, passed ? "" : fixes[what]);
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

/* ---- Requests ---- */

static bool ask_capture(struct pt_validation *validation, enum pt_gl gl, struct pt_error *err)
{
    pt_profile_free(validation->profile);
    validation->profile = pt_profile_new();
    struct pt_target target = {.sample = true, .frame = FRAME, .gl = gl, .watchdog_s = WATCHDOG_S};
    return validation->profile ? pt_connection_ask(validation->connection, "capture",
                                                   &pt_target_schema, &target, err)
                               : PT_FAIL_MEMORY(err);
}

static bool ask_replay(struct pt_validation *validation, const char *method, struct pt_job job,
                       struct pt_error *err)
{
    job.describe = validation->profile->replays.count == 0;
    struct pt_replay_request request = {validation->profile->capture.path, FRAME, WATCHDOG_S,
                                        .jobs = {&job, job.mode != PT_MODE_CAPTURE}};
    return pt_connection_ask(validation->connection, method, &pt_replay_request_schema, &request,
                             err);
}

/* ---- Verdicts, each on the step's answer. False when out of memory. ---- */

static bool judge_capture(struct pt_validation *validation)
{
    return note(validation, PT_CAN_CAPTURE, !validation->refused,
                validation->refused ? validation->why.message : "a frame of the sample was taken");
}

static bool judge_replay(struct pt_validation *validation)
{
    const struct pt_gpu *gpu = &validation->profile->gpu;
    return judge(validation, PT_CAN_REPLAY, pt_answers_stages) &&
           (!*gpu->model ||
            set_text(&validation->list.gpu, pt_path_of("%s, %s", gpu->model, gpu->driver).text));
}

static bool judge_times(struct pt_validation *validation)
{
    if (validation->refused)
        return judge(validation, PT_CAN_TIMESTAMPS, pt_answers_times);
    const char *absence = pt_answers_absence(validation->profile, NULL);
    const char *evidence = PT_LAST(&validation->profile->replays)->outcome.evidence;
    return (absence ? note_absence(validation, PT_CAN_TIMESTAMPS, absence)
                    : judge(validation, PT_CAN_TIMESTAMPS, pt_answers_times)) &&
           (*evidence ? note(validation, PT_CAN_EVIDENCE, true, evidence)
                      : note_absence(validation, PT_CAN_EVIDENCE,
                                     "nothing tells when another program uses this GPU"));
}

static bool judge_counts(struct pt_validation *validation)
{
    const char *absence =
        validation->refused ? NULL : pt_answers_absence(validation->profile, "input_vertices");
    return absence ? note_absence(validation, PT_CAN_STATISTICS, absence)
                   : judge(validation, PT_CAN_STATISTICS, pt_answers_counts);
}

static bool judge_hardware(struct pt_validation *validation)
{
    if (!validation->refused && !PT_LAST(&validation->profile->replays)->outcome.hardware_counters)
        pt_error_set(&validation->why, "the driver lacks VK_KHR_performance_query");
    else if (!validation->refused && pt_answers_hardware(validation->profile, &validation->why))
        return note(validation, PT_CAN_HARDWARE_COUNTERS, true, validation->why.message);
    return note_absence(validation, PT_CAN_HARDWARE_COUNTERS, validation->why.message);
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
    return judge(validation, PT_CAN_OPENGL, pt_answers_gl_picture);
}

static const struct step {
    const char *text, *method;
    size_t needs; /* a capability that must have passed, or ALWAYS */
    enum pt_gl gl;
    struct pt_job job;
    bool (*judge)(struct pt_validation *validation);
} steps[] = {
    {"validating: GPUs", "gpus", .needs = ALWAYS},
    {"validating: capture", "capture", ALWAYS, .judge = judge_capture},
    {"validating: replay", "replay", PT_CAN_CAPTURE,
     .job = {PT_MODE_PLAIN, .picture = PT_PICTURE_PIXELS}, judge_replay},
    {"validating: timestamps", "replay", PT_CAN_REPLAY,
     .job = {PT_MODE_TIMING, .unmeasured = 1, .loops = 4}, judge_times},
    {"validating: statistics", "replay", PT_CAN_REPLAY, .job = {PT_MODE_STATISTICS}, judge_counts},
    {"validating: hardware counters", "replay", PT_CAN_REPLAY,
     .job = {PT_MODE_HARDWARE, .loops = 1}, judge_hardware},
    {"validating: RenderDoc", "renderdoc", PT_CAN_REPLAY, .judge = judge_export},
    {"validating: OpenGL", "capture", PT_CAN_REPLAY, PT_GL_ZINK, .judge = judge_gl_capture},
    {"validating: OpenGL", "replay", PT_CAN_OPENGL,
     .job = {PT_MODE_PLAIN, .picture = PT_PICTURE_PIXELS}, judge_gl_replay},
    {"validating: tidying up", "captures", .needs = ALWAYS},
};

/* The sample cannot run there, so the device's own agent makes the checks. */
static bool is_android(const struct pt_validation *validation)
{
    return validation->connection && validation->connection->machine.android_api;
}

static struct pt_path cache_key(const struct pt_connection *connection)
{
    return pt_path_of("%s %s %s", connection->address, connection->machine.name, connection->gpu);
}

static bool ask(struct pt_validation *validation, const struct step *step, struct pt_error *err)
{
    validation->refused = false;
    *validation->why.message = '\0';
    if (strcmp(step->method, "capture") == 0)
        return ask_capture(validation, step->gl, err);
    if (step->judge)
        return ask_replay(validation, step->method, step->job, err);
    /* Clearing without names would clear them all. */
    struct pt_cache_request tidy = {validation->captures.count ? PT_CACHE_CLEAR : PT_CACHE_LIST,
                                    validation->captures};
    return pt_connection_ask(validation->connection, step->method,
                             step == steps ? NULL : &pt_cache_request_schema, &tidy, err);
}

static bool finish(struct pt_validation *validation)
{
    validation->list.elapsed_ns = pt_now_ns() - validation->started_ns;
    pt_checklist_save(cache_key(validation->connection).text, &validation->list);
    validation->connection = NULL;
    return true;
}

static bool take_next_step(struct pt_validation *validation, struct pt_error *err)
{
    for (; validation->step < PT_COUNT(steps); validation->step++) {
        const struct step *step = &steps[validation->step];
        if (step->needs == ALWAYS ||
            validation->list.checks.items[step->needs].state == PT_CHECK_PASSED)
            return ask(validation, step, err);
    }
    return finish(validation);
}

bool pt_validation_recall(const struct pt_connection *connection, struct pt_checklist *out)
{
    return pt_checklist_load(cache_key(connection).text, connection->machine.fingerprint, out);
}

bool pt_validation_start(struct pt_validation *validation, struct pt_connection *connection,
                         struct pt_error *err)
{
    *validation = (struct pt_validation){connection, .list.made_unix_s = (uint64_t)time(NULL),
                                         .started_ns = pt_now_ns()};
    struct pt_checklist *list = &validation->list;
    bool ok =
        set_text(&list->fingerprint, connection->machine.fingerprint) && set_text(&list->gpu, "");
    if (ok && is_android(validation))
        return pt_connection_ask(connection, "checks", NULL, NULL, err);
    for (size_t i = 0; ok && i < PT_CAPABILITIES; i++)
        ok = PT_APPEND(&list->checks, (struct pt_check){0}) &&
             set_text(&PT_LAST(&list->checks)->id, pt_capabilities[i].id) &&
             set_text(&PT_LAST(&list->checks)->name, pt_capabilities[i].name) &&
             set_text(&PT_LAST(&list->checks)->detail, "it rests on a check that failed") &&
             set_text(&PT_LAST(&list->checks)->fix, "");
    return (ok || PT_FAIL_MEMORY(err)) && take_next_step(validation, err);
}

static bool take_record(struct pt_validation *validation, struct pt_record *record)
{
    bool ok = true;
    if (record->type == PT_RECORD_DATA) {
        validation->exported_bytes += record->as.data.bytes.count;
    } else if (record->type == PT_RECORD_GPU && validation->step == 0) {
        pt_record_edit_text(record, pt_text_clean);
        ok = pt_strings_add(&validation->list.gpus, "%s", record->as.gpu.model);
    } else if (record->type == PT_RECORD_CAPTURE) {
        ok = pt_strings_add(&validation->captures, "%s", record->as.capture.path);
    }
    if (!validation->profile || validation->refused || record->type == PT_RECORD_TASK)
        pt_record_free(record);
    else
        validation->refused = !pt_profile_add(validation->profile, record, &validation->why);
    return ok;
}

static bool take_from_android(struct pt_validation *validation, struct pt_event *event,
                              struct pt_error *err)
{
    const size_t most_checks = 64;
    struct pt_record *record = &event->record;
    if (event->kind != PT_EVENT_RECORD)
        return event->kind == PT_EVENT_DONE ? finish(validation)
                                            : PT_FAIL(err, "%s", event->why.message);
    pt_record_edit_text(record, pt_text_clean_lines);
    if (record->type != PT_RECORD_CHECK || validation->list.checks.count == most_checks ||
        !PT_APPEND(&validation->list.checks, record->as.check))
        pt_record_free(record);
    return true;
}

bool pt_validation_take(struct pt_validation *validation, struct pt_event *event,
                        struct pt_error *err)
{
    if (is_android(validation))
        return take_from_android(validation, event, err);
    if (event->kind == PT_EVENT_RECORD)
        return take_record(validation, &event->record) || PT_FAIL_MEMORY(err);
    const struct step *step = &steps[validation->step++];
    if (event->kind != PT_EVENT_DONE) {
        validation->refused = true;
        validation->why = event->why;
    } else if (strcmp(step->method, "replay") == 0 && !validation->profile->replays.count) {
        validation->refused = true;
        pt_error_set(&validation->why, "the agent sent no replay");
    }
    return (!step->judge || step->judge(validation) || PT_FAIL_MEMORY(err)) &&
           take_next_step(validation, err);
}

struct pt_progress pt_validation_progress(const struct pt_validation *validation)
{
    if (is_android(validation))
        return (struct pt_progress){.text = "validating: Android"};
    size_t step = PT_MIN(validation->step, PT_COUNT(steps) - 1);
    return (struct pt_progress){(char *)steps[step].text, (uint32_t)step + 1,
                                .total = PT_COUNT(steps)};
}

void pt_validation_free(struct pt_validation *validation)
{
    pt_checklist_free(&validation->list);
    pt_profile_free(validation->profile);
    pt_strings_free(&validation->captures);
    *validation = (struct pt_validation){0};
}
