/* What the commands say on standard error. */
#include "cli/cli.h"
#include "model/text.h"

#include <stdarg.h>
#include <stdio.h>

static void say(const char *format, va_list args)
{
    char text[2 * sizeof(struct pt_error)];
    vsnprintf(text, sizeof text, format, args);
    pt_text_clean_lines(text);
    fprintf(stderr, "passtime: %s\n", text);
}

void pt_cli_say(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(format, args);
    va_end(args);
}

enum pt_exit pt_cli_fail(const struct pt_error *err)
{
    pt_cli_say("%s", err->message);
    return PT_EXIT_FAILED;
}

enum pt_exit pt_cli_misuse(const struct pt_command *command, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say(format, args);
    va_end(args);
    fprintf(stderr, "See `passtime %s%s--help`.\n", command->name ? command->name : "",
            command->name ? " " : "");
    return PT_EXIT_USAGE;
}
