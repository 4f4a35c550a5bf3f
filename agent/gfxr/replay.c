#include "agent/gfxr/replay.h"

#include "agent/gfxr/replay_log.h"
#include "base/text.h"

#include <string.h>

enum {
    MOST_SKIPS = 3, /* to tell of */
};

static void notify(struct pt_replay_run *run, enum pt_notice_kind kind, const char *lead,
                   const char *detail)
{
    if (!pt_notices_add(&run->notices, kind, lead, detail))
        pt_error_set(&run->failure, "out of memory");
    if (kind == PT_NOTICE_UNSOUND && !*run->skipped.message)
        pt_error_set(&run->skipped, "%s", detail);
}

void pt_replay_init(struct pt_replay_run *run, struct pt_replay_file *replay_file,
                    pt_jobs early_jobs, uint32_t watchdog_s)
{
    *run = (struct pt_replay_run){
        replay_file,
        {.source = PT_SOURCE_REPLAY, .holds = true, .early_jobs = early_jobs},
        .watchdog_s = pt_watchdog_s(watchdog_s)};
    if (replay_file->rebind)
        notify(run, PT_NOTICE_INFO, "The capture was made on another GPU or driver. ",
               "The replayer bound its memory differently, and the app itself might do different "
               "work on this GPU.");
    if (replay_file->rebind && replay_file->needs.device_addresses)
        notify(run, PT_NOTICE_UNSOUND, "The frame may not be the app's: ",
               "its device addresses have moved with its memory. An old replayer leaves them "
               "wrong, and a newer one adds dispatches of its own to correct them.");
    if (!replay_file->presents)
        notify(run, PT_NOTICE_INFO, "The frame presents no image. ",
               "If its capture was cut off, work is missing.");
}

void pt_replay_init_for_renderdoc(struct pt_replay_run *run, struct pt_replay_file *replay_file,
                                  uint32_t watchdog_s)
{
    /* The watchdog sees no progress while RenderDoc writes its file. */
    pt_replay_init(run, replay_file, (pt_jobs){0}, 4 * pt_watchdog_s(watchdog_s));
    run->setup.holds = false;
    run->setup.renderdoc = true;
}

void pt_replay_note_too_new(struct pt_replay_run *run)
{
    notify(run, PT_NOTICE_UNSOUND, "The frame may lack work: ",
           "this gfxrecon-replay is older than the capture, and skips calls that it does not "
           "know. Install a newer GFXReconstruct.");
}

void pt_replay_free(struct pt_replay_run *run)
{
    pt_notices_free(&run->notices);
}

static void note_extension(struct pt_error *names, const char *text)
{
    const char *name = strstr(text, "VK_");
    if (name)
        pt_error_append(names, "%s%.*s", *names->message ? ", " : "", (int)strcspn(name, ", "),
                        name);
}

void pt_replay_take_line(struct pt_replay_run *run, const char *line)
{
    const char *text = "";
    enum pt_replay_log_kind kind = pt_replay_log_classify(line, &text);
    pt_gfxr_note_cause(line, &run->cause);
    if (kind == PT_REPLAY_LOG_SKIPPED && run->skips++ < MOST_SKIPS)
        notify(run, PT_NOTICE_UNSOUND,
               "The replay skipped part of the capture, so the frame may lack work: ", text);
    if (kind == PT_REPLAY_LOG_EXTENSION)
        note_extension(&run->extensions, text);
    if (kind == PT_REPLAY_LOG_DOUBT && run->doubts++ == 0)
        notify(run, PT_NOTICE_INFO, "Check the picture, since the replayer warned: ", text);
}

static bool is_of_capture(const struct pt_replay_file *replay_file, const char *model)
{
    bool same = replay_file->needs.gpus.count == 0;
    PT_EACH (name, &replay_file->needs.gpus)
        same |= strcmp(*name, model) == 0;
    return same;
}

/* Another GPU has other memory types and sizes, which the replayer can make up for. */
static void check_gpu(struct pt_replay_run *run, const struct pt_gpu *gpu)
{
    pt_error_set(&run->model, "%s", gpu->model);
    pt_error_set(&run->driver, "%s", gpu->driver);
    if (!is_of_capture(run->replay_file, gpu->model) && !run->replay_file->rebind)
        run->again = run->replay_file->rebind = true;
}

void pt_replay_take_record(struct pt_replay_run *run, const struct pt_record *record)
{
    run->layer_loaded = true;
    if (record->type == PT_RECORD_GPU)
        check_gpu(run, &record->as.gpu);
    else if (record->type == PT_RECORD_NOTICE && record->as.notice.kind == PT_NOTICE_FAILURE)
        pt_error_set(&run->failure, "%s", record->as.notice.text);
    else if (record->type == PT_RECORD_NOTICE)
        notify(run, record->as.notice.kind, "", record->as.notice.text);
}

bool pt_replay_is_spoilt(const struct pt_replay_run *run)
{
    return run->again || run->hung || *run->failure.message;
}

static void append_other_gpu(const struct pt_replay_run *run, struct pt_error *err)
{
    if (!*run->model.message || is_of_capture(run->replay_file, run->model.message))
        return;
    pt_error_append(err,
                    "%s The replay ran on another GPU or driver than the app did: on %s with %s, "
                    "and not on %s.",
                    err->message[strlen(err->message) - 1] == '.' ? "" : ".", run->model.message,
                    run->driver.message, run->replay_file->needs.gpus.items[0]);
}

/* Without the line that was given as the cause. Lines are cut, so only its start is compared. */
static void append_quote(const struct pt_replay_run *run, struct pt_error *err)
{
    const size_t cause_length = run->hung ? 0 : strnlen(run->cause.message, 160);
    struct pt_error lines = {""};
    const char *line = run->quote.message;
    if (!cause_length || !pt_starts_with(line, PT_QUOTE_HEAD)) {
        pt_error_append(err, "%s", line);
        return;
    }
    for (line += strlen(PT_QUOTE_HEAD); *line;) {
        const size_t length = 1 + strcspn(line + 1, "\n");
        if (!memmem(line, length, run->cause.message, cause_length))
            pt_error_append(&lines, "%.*s", (int)length, line);
        line += length;
    }
    if (*lines.message)
        pt_error_append(err, PT_QUOTE_HEAD "%s", lines.message);
}

void pt_replay_explain(const struct pt_replay_run *run, struct pt_error *err)
{
    if (*run->failure.message) {
        *err = run->failure;
        return;
    }
    if (run->hung)
        pt_error_set(err,
                     "the replay hung: the watchdog stopped it after %u s without progress. It may "
                     "wait for work from before the frame, so try another --frame; if the frame is "
                     "only slow, raise --watchdog.",
                     run->watchdog_s);
    else if (*run->cause.message)
        pt_error_set(err, "%s before the frame's end. GFXReconstruct said: %s", run->ending.message,
                     run->cause.message);
    else if (!run->layer_loaded)
        pt_error_set(err,
                     "%s before it used Vulkan. The capture may be damaged, or there may be no "
                     "Vulkan driver, which `passtime validate` shows.",
                     run->ending.message);
    else
        pt_error_set(err,
                     "%s before the frame's end. The capture may be damaged, or need what this "
                     "driver or replayer lacks; profile the app itself, on this machine.",
                     run->ending.message);
    if (!run->hung)
        append_other_gpu(run, err);
    append_quote(run, err);
}

/* Without an extension, the replayer skips its calls and still succeeds. */
bool pt_replay_judge_renderdoc(const struct pt_replay_run *run, const char *advice,
                               struct pt_error *err)
{
    if (pt_replay_is_spoilt(run) || !run->layer_loaded || !run->ended_well)
        pt_replay_explain(run, err);
    else if (*run->skipped.message)
        pt_error_set(err,
                     "the replay under RenderDoc cannot be trusted to have all the app's work: %s",
                     run->skipped.message);
    else
        return true;
    if (*run->extensions.message)
        pt_error_append(err, "\n%s the extensions that it used and this RenderDoc lacks: %s.",
                        advice, run->extensions.message);
    return false;
}
