#include "device/prompts.h"

#include "base/file.h"
#include "model/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

static void (*lend_terminal)(bool away);
static bool forbidden;

void pt_prompts_borrow_terminal(void (*lend)(bool away))
{
    lend_terminal = lend;
}

void pt_prompts_forbid(void)
{
    forbidden = true;
    lend_terminal = NULL;
}

bool pt_prompts_allowed(void)
{
    return !forbidden;
}

/* 0 unless standard error is a terminal whose cursor we can move. */
static int terminal_columns(void)
{
    const char *name = getenv("TERM");
    struct winsize size;
    return name && strcmp(name, "dumb") != 0 && ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0
               ? size.ws_col
               : 0;
}

static int count_rows(const struct pt_path *line, int columns)
{
    wchar_t wide[sizeof line->text];
    const size_t length = mbstowcs(wide, line->text, PT_COUNT(wide));
    const int width = length == (size_t)-1 ? -1 : wcswidth(wide, length);
    return ((width < 0 ? (int)strlen(line->text) : width) - 1) / columns + 1;
}

void pt_prompts_say(const char *line)
{
    struct pt_path clean = pt_path_of("%s", line);
    pt_text_clean(clean.text);
    const int columns = terminal_columns();
    if (!columns) {
        fprintf(stderr, "%s\n", clean.text);
        return;
    }
    /* ssh writes its question to the terminal itself, so it arrives before the banner that we pass
     * on. Scroll to make room, push the cursor's row down, and follow it. A vertical tab is a line
     * feed that keeps the column. It is one write, so that ssh cannot come between. */
    const int rows = PT_MAX(count_rows(&clean, columns), 1);
    char feeds[sizeof clean.text];
    memset(feeds, '\v', (size_t)rows);
    dprintf(STDERR_FILENO, "%.*s\033[%dA\0337\033[%dL\r%s\0338\033[%dB", rows, feeds, rows, rows,
            clean.text, rows);
}

void pt_prompts_tell(const char *news)
{
    if (lend_terminal)
        lend_terminal(true);
    pt_prompts_say(pt_path_of("passtime: %s", news).text);
    if (lend_terminal)
        lend_terminal(false);
}

void pt_prompts_begin(const char *device)
{
    if (!lend_terminal)
        return;
    lend_terminal(true);
    pt_prompts_say(pt_path_of("passtime: connecting to %s; Ctrl-C goes back", device).text);
}

void pt_prompts_end(bool logged_in)
{
    /* A row's worth of spaces wraps only if a question was left standing on this one. */
    const int columns = logged_in || forbidden ? 0 : terminal_columns();
    if (columns)
        fprintf(stderr, "%*s\r", columns, "");
    if (lend_terminal)
        lend_terminal(false);
}
