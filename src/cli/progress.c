#include "cli/progress.h"

#include "base/signals.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A terminal gets one line, rewritten in place. A log gets a line for each task. */
struct display {
    bool terminal;
    char shown[80];
};

static void show(struct display *display, const char *line)
{
    if (strcmp(line, display->shown) == 0)
        return;
    if (display->terminal)
        fprintf(stderr, "\r%*s\r%s", (int)strlen(display->shown), "", line);
    else if (*line)
        fprintf(stderr, "passtime: %s\n", line);
    snprintf(display->shown, sizeof display->shown, "%s", line);
}

static void show_task(struct display *display, const struct pt_profile *profile)
{
    const struct pt_progress *progress = &profile->tasks[profile->current].progress;
    char line[sizeof display->shown], place[16] = "", count[32] = "";
    if (progress->total)
        snprintf(count, sizeof count, " %u/%u", progress->done, progress->total);
    bool detailed = display->terminal && *progress->text;
    if (profile->current != PT_TASK_EXPORT)
        snprintf(place, sizeof place, "[%u/%u] ", profile->current + 1, PT_TASK_COUNT);
    snprintf(line, sizeof line, "%s%s%s%.30s%s", place, pt_task_names[profile->current],
             detailed ? ": " : "", detailed ? progress->text : "", detailed ? count : "");
    show(display, line);
}

bool pt_progress_follow(struct pt_session *session, enum pt_task_id last)
{
    const struct pt_profile *profile = pt_session_profile(session);
    struct display display = {.terminal = isatty(STDERR_FILENO)};
    bool interrupted = false;
    while (!interrupted && pt_session_busy(session) && profile->current <= last) {
        char news[512];
        if (pt_session_take_announcement(session, news, sizeof news)) {
            if (display.terminal)
                show(&display, "");
            pt_cli_say("%s", news);
        }
        show_task(&display, profile);
        struct pollfd sources[] = {pt_session_poll(session), {pt_signals_fd(), POLLIN, 0}};
        poll(sources, PT_COUNT(sources), -1);
        interrupted = pt_signals_take() != 0;
        if (!interrupted && sources[0].revents)
            pt_session_pump(session);
    }
    show(&display, "");
    return !interrupted;
}
