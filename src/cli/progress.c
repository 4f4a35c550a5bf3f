#include "cli/progress.h"

#include "base/signals.h"
#include "cli/cli.h"
#include "device/standard_input.h"
#include "report/wording.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void pt_status_show(struct pt_status_line *status, const char *line)
{
    const int cells = 78;
    if (strncmp(line, status->shown, sizeof status->shown - 1) == 0)
        return;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%*s\r%s", PT_MIN((int)strlen(status->shown), cells), "",
                pt_cells_shorten(line, cells, !pt_cells_unicode()).text);
    else if (*line)
        fprintf(stderr, "passtime: %s\n", line);
    snprintf(status->shown, sizeof status->shown, "%s", line);
}

static void announce(struct pt_status_line *status, const char *news)
{
    if (isatty(STDERR_FILENO))
        pt_status_show(status, "");
    pt_cli_say("%s", news);
}

static void show_task(struct pt_status_line *status, const struct pt_session *session)
{
    const struct pt_profile *profile = pt_session_profile(session);
    const struct pt_progress *progress = &profile->tasks[profile->current].progress;
    const struct pt_triggers triggers = pt_session_triggers(session);
    struct pt_line line = {""};
    if (profile->current < PT_TASK_COUNT)
        line = pt_line_of("[%u/%u] ", pt_task_place(profile->current) + 1, PT_TASK_COUNT);
    pt_line_add(&line, "%s", pt_task_names[profile->current]);
    if (pt_session_awaits_trigger(session) && triggers.captured)
        pt_line_add(&line, ", %u taken", triggers.captured);
    if (triggers.measuring)
        pt_line_add(&line, ": measuring");
    else if (isatty(STDERR_FILENO) && *progress->text && !progress->announce) {
        pt_line_add(&line, ": %s", progress->text);
        if (progress->done || progress->total)
            pt_line_add(&line, progress->total ? " %u/%u" : " %u", progress->done, progress->total);
    }
    pt_status_show(status, line.text);
}

/* False once the input has nothing more to say. */
static bool read_triggers(struct pt_session *session)
{
    char typed[256];
    ssize_t got = read(STDIN_FILENO, typed, sizeof typed);
    bool more = got > 0;
    for (ssize_t i = 0; more && i < got; i++) {
        if (typed[i] == '\n')
            pt_session_trigger(session);
        more = typed[i] != 'q';
    }
    if (!more)
        pt_session_stop_app(session);
    return more;
}

/* Byte by byte, so that the lines after the answer stay unread. */
void pt_progress_ask(struct pt_session *session)
{
    const char *because = pt_session_question(session);
    char first = '\0', typed = '\0';
    if (!because)
        return;
    pt_cli_say("%s Let it run on all the same? y, or n to stop it", pt_say_harm(because).text);
    while (pt_session_question(session)) {
        struct pollfd sources[] = {
            pt_session_poll(session), {pt_signals_fd(), POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}};
        poll(sources, PT_COUNT(sources), -1);
        if (sources[1].revents)
            return;
        if (sources[0].revents)
            pt_session_pump(session);
        if (!sources[2].revents)
            continue;
        if (read(STDIN_FILENO, &typed, 1) != 1 || (first && typed == '\n'))
            pt_session_answer(session, first == 'y' || first == 'Y');
        else if (!first && typed != '\n')
            first = typed;
    }
}

static void show_news(struct pt_status_line *status, struct pt_session *session)
{
    for (char news[1024]; pt_session_take_announcement(session, news, sizeof news);)
        announce(status, news);
    if (pt_session_question(session))
        pt_status_show(status, "");
}

bool pt_progress_follow(struct pt_session *session, bool until_frame)
{
    struct pt_status_line status = {0};
    bool interrupted = false, reading = pt_session_awaits_trigger(session);
    if (reading)
        announce(&status, "Enter takes the next frame; q and Enter, or Ctrl-D, stops the app");
    while (!interrupted && pt_session_busy(session) &&
           !(until_frame && pt_session_has_frame(session))) {
        show_task(&status, session);
        reading &= pt_session_awaits_trigger(session);
        struct pollfd sources[] = {pt_session_poll(session),
                                   {pt_signals_fd(), POLLIN, 0},
                                   {reading ? STDIN_FILENO : -1, POLLIN, 0},
                                   pt_stdin_poll()};
        poll(sources, PT_COUNT(sources), -1);
        interrupted = pt_signals_take() != 0;
        if (!interrupted && sources[2].revents)
            reading = read_triggers(session);
        if (!interrupted && (sources[0].revents || sources[3].revents))
            pt_session_pump(session);
        show_news(&status, session);
        if (!interrupted)
            pt_progress_ask(session);
    }
    pt_status_show(&status, "");
    return !interrupted;
}
