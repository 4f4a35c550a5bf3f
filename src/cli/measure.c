#include "cli/measure.h"

#include "cli/gate.h"
#include "cli/progress.h"
#include "config/history.h"
#include "tui/tui.h"

#include <string.h>

struct run {
    const struct pt_output *output;
    bool interrupted, failed;
    enum pt_exit budget; /* the gravest ruling of its profiles */
};

static void tell_of_tasks(const struct pt_session *session, bool saved)
{
    const struct pt_profile *profile = pt_session_profile(session);
    const char *told = "";
    bool cancelled = false;
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++) {
        const struct pt_task_status *status = &profile->tasks[task].status;
        cancelled |= status->state == PT_TASK_CANCELLED && !*status->message;
        if (status->state != PT_TASK_FAILED)
            continue;
        pt_cli_say("%s failed: %s", pt_task_names[task],
                   strcmp(status->message, told) ? status->message : "for the same reason");
        told = status->message;
    }
    if (profile->tasks[PT_TASK_CAPTURE].status.state == PT_TASK_CANCELLED)
        pt_cli_say("interrupted before a frame was taken, so nothing was saved; run the "
                   "command again");
    else if (cancelled)
        pt_cli_say("interrupted; the tasks that had not finished are cancelled");
    if (saved && pt_profile_complete(profile))
        pt_cli_say("saved %s", pt_session_path(session));
    else if (saved)
        pt_cli_say("saved the results so far in %s; `passtime rerun%s` on it does the rest",
                   pt_session_path(session), *profile->capture.path ? "" : " --relaunch");
}

static void fail(struct run *run, const struct pt_error *err)
{
    pt_cli_fail(err);
    run->failed = true;
}

static void check_budget(struct run *run, const struct pt_profile *profile)
{
    const enum pt_exit status = pt_cli_check_budget(run->output->budget, profile);
    run->failed |= status == PT_EXIT_FAILED;
    if (status != PT_EXIT_DONE && run->budget != PT_EXIT_PAST_LIMIT)
        run->budget = status;
}

/* True if the user has seen it in the view. */
static bool follow(struct run *run, struct pt_session *session)
{
    struct pt_tui_options look = {.ascii = run->output->report.ascii};
    struct pt_error err;
    if (!run->output->batch) {
        if (!pt_session_awaits_trigger(session))
            run->interrupted = !pt_progress_follow(session, true);
        if (run->interrupted ||
            !(pt_session_has_frame(session) || pt_session_awaits_trigger(session)))
            return false;
        look.ended = &run->interrupted;
        if (pt_tui_view(session, &look, &err))
            return true;
        /* A terminal that cannot show the view is no reason to lose the profile. */
        fail(run, &err);
    }
    run->interrupted = !pt_progress_follow(session, false);
    return false;
}

static struct pt_session *see_through(struct run *run, struct pt_session *session)
{
    struct pt_error err;
    bool quiet = run->interrupted || follow(run, session) || run->interrupted;
    struct pt_session *next = pt_session_next(session, !run->interrupted);
    bool saved = pt_session_finish(session, &err);
    const struct pt_profile *profile = pt_session_profile(session);
    if (!saved)
        fail(run, &err);
    else if (pt_session_has_frame(session))
        pt_history_add_made(pt_session_path(session), profile);
    if (!quiet && !run->output->silent && profile->replays.count &&
        !pt_output_report(run->output, profile, &err))
        fail(run, &err);
    pt_output_evictions(session);
    tell_of_tasks(session, saved && pt_session_has_frame(session));
    run->failed |= !pt_profile_complete(profile);
    if (!run->failed)
        check_budget(run, profile);
    pt_session_free(session);
    return next;
}

enum pt_exit pt_cli_measure(struct pt_session *session, const struct pt_output *output,
                            bool only_save)
{
    struct run run = {output, .interrupted = only_save};
    while (session)
        session = see_through(&run, session);
    return run.failed ? PT_EXIT_FAILED : run.budget;
}
