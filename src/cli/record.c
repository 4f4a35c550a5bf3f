#include "cli/record.h"

#include "base/signals.h"
#include "cli/gate.h"
#include "cli/measure.h"
#include "cli/progress.h"
#include "config/config.h"
#include "config/history.h"
#include "device/standard_input.h"
#include "report/cells.h"
#include "tui/tui.h"

#include <signal.h>
#include <unistd.h>

static void show_progress(struct pt_status_line *status, const struct pt_trace_recorder *recorder)
{
    struct pt_session *session = pt_recorder_session(recorder);
    const double elapsed_s = pt_recorder_elapsed_s(recorder);
    struct pt_line line;
    while (pt_session_take_announcement(session, line.text, sizeof line.text)) {
        pt_status_show(status, "");
        pt_cli_say("%s", line.text);
    }
    line = pt_line_of("recording");
    if (isatty(STDERR_FILENO))
        pt_line_add(&line, ": %.0f s; Ctrl-C ends it", elapsed_s);
    if (pt_recorder_is_fetching(recorder))
        line = pt_line_of("fetching the trace");
    if ((elapsed_s > 0 || *status->shown) && (isatty(STDERR_FILENO) || !*status->shown))
        pt_status_show(status, line.text);
}

/* False once the input has nothing more to say. */
static bool read_lines(struct pt_trace_recorder *recorder,
                       void (*on_line)(struct pt_trace_recorder *))
{
    char typed[256];
    ssize_t got = read(STDIN_FILENO, typed, sizeof typed);
    for (ssize_t i = 0; i < got; i++)
        if (typed[i] == '\n')
            on_line(recorder);
    return got > 0;
}

/* Returns the signal that ended it, or 0. */
static int follow(struct pt_trace_recorder *recorder, void (*on_line)(struct pt_trace_recorder *))
{
    struct pt_status_line status = {0};
    int ending = 0;
    while (!ending && pt_recorder_state(recorder) < PT_RECORDER_ENDED) {
        bool reading = on_line && pt_recorder_state(recorder) == PT_RECORDER_RUNNING;
        struct pollfd sources[] = {{pt_signals_fd(), POLLIN, 0},
                                   {reading ? STDIN_FILENO : -1, POLLIN, 0},
                                   pt_stdin_poll(),
                                   pt_recorder_poll(recorder)};
        poll(sources, PT_COUNT(sources), pt_recorder_timeout_ms(recorder));
        ending = sources[0].revents ? pt_signals_take() : 0;
        if (reading && sources[1].revents && !read_lines(recorder, on_line))
            on_line = NULL;
        if (pt_recorder_pump(recorder))
            show_progress(&status, recorder);
        if (!ending && pt_session_question(pt_recorder_session(recorder))) {
            pt_status_show(&status, "");
            pt_progress_ask(pt_recorder_session(recorder));
        }
    }
    pt_status_show(&status, "");
    return ending;
}

static enum pt_exit conclude(struct pt_trace_recorder *recorder, const struct pt_output *output)
{
    const struct pt_session *session = pt_recorder_session(recorder);
    const struct pt_profile *profile = pt_session_profile(session);
    const struct pt_task_status *status = &profile->tasks[PT_TASK_CAPTURE].status;
    struct pt_error err;
    bool saved = pt_recorder_finish(recorder, &err), ok = saved && pt_profile_complete(profile);
    if (!saved)
        pt_cli_fail(&err);
    if (output->batch && profile->trace.last_ns && !pt_output_report(output, profile, &err)) {
        pt_cli_fail(&err);
        ok = false;
    }
    if (status->state == PT_TASK_FAILED)
        pt_cli_say("the recording failed: %s", status->message);
    if (pt_recorder_has_file(recorder)) {
        pt_history_add_made(pt_session_path(session), profile);
        pt_cli_say("saved %s%s", pt_profile_complete(profile) ? "" : "what was recorded in ",
                   pt_session_path(session));
    } else if (saved && status->state != PT_TASK_FAILED) {
        pt_cli_say("it ended before %s, so nothing was saved",
                   profile->settings.kind == PT_KIND_LIVE ? "the app presented a frame"
                                                          : "anything was recorded");
        const char *unfollowed = pt_trace_remark(&profile->trace, PT_UNFOLLOWED_REMARK);
        if (unfollowed)
            pt_cli_say("%s", unfollowed);
        PT_EACH (data, &profile->trace.tracks)
            if (*(*data)->track.absent_because)
                pt_cli_say("%s is absent: %s", (*data)->track.key, (*data)->track.absent_because);
    }
    return ok && pt_recorder_has_file(recorder) ? pt_cli_check_budget(output->budget, profile)
                                                : PT_EXIT_FAILED;
}

/* Standard output holds one report, so those of the frames are left to `passtime report`. */
static bool show_frames(struct pt_session *session, struct pt_output output, bool leaving)
{
    struct pt_session *first = pt_session_next(session, !leaving);
    output.budget = NULL;
    output.silent = true;
    return !first || pt_cli_measure(first, &output, leaving) == PT_EXIT_DONE;
}

enum pt_exit pt_cli_record(const struct pt_command *command, struct pt_request *request,
                           struct pt_recorder_plan plan,
                           void (*on_line)(struct pt_trace_recorder *recorder))
{
    struct pt_output output = pt_output_of(request);
    struct pt_trace_recorder *recorder = NULL;
    struct pt_error err;
    bool leaving = false;
    if (!pt_budget_choose_line(&output.budget, &request->settings.budget_ns, &err))
        return pt_cli_misuse(command, "%s", err.message);
    request->settings.target.thumbnails &= !output.batch;
    if (output.batch && !on_line)
        pt_stdin_give_to_app();
    plan.settings = &request->settings;
    plan.path = request->path.text;
    plan.replace = request->replace;
    if ((*plan.path || pt_config_output_folder(&request->path, &err)) && pt_signals_start(&err))
        recorder = pt_recorder_start(&plan, &err);
    if (!recorder)
        return pt_cli_fail(&err);
    pt_session_set_classic(pt_recorder_session(recorder), request->classic);
    if (!output.batch &&
        !pt_tui_record(recorder, &(struct pt_tui_options){output.report.ascii, &leaving}, &err)) {
        /* A terminal that cannot show the view is no reason to lose the profile. */
        pt_cli_fail(&err);
        output.batch = true;
    }
    if (output.batch) {
        int ending = follow(recorder, on_line);
        leaving = ending && ending != SIGINT;
    }
    enum pt_exit status = conclude(recorder, &output);
    if (!show_frames(pt_recorder_session(recorder), output, leaving))
        status = PT_EXIT_FAILED;
    pt_recorder_free(recorder);
    return status;
}
