#include "cli/cli.h"
#include "model/text.h"

#include <locale.h>
#include <stdarg.h>
#include <string.h>

static const struct pt_command *const commands[] = {&pt_frame_command, &pt_view_command,
                                                    &pt_report_command};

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
    fprintf(stderr, "See `passtime %s%s--help`.\n", command ? command->name : "",
            command ? " " : "");
    return PT_EXIT_USAGE;
}

static void print_help(FILE *out)
{
    fputs("passtime measures what each render pass of a Vulkan or OpenGL app costs.\n\n"
          "Usage: passtime [--ascii]   the home screen, on a terminal\n"
          "       passtime COMMAND [OPTIONS]\n\n",
          out);
    for (size_t i = 0; i < PT_COUNT(commands); i++)
        fprintf(out, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nTry `passtime frame --sample`, or `passtime COMMAND --help`.\n", out);
}

static enum pt_exit run(int argc, char **argv)
{
    if (argc < 2 || (argc == 2 && strcmp(argv[1], "--ascii") == 0)) {
        struct pt_output output = pt_output_default();
        output.report.ascii |= argc == 2;
        if (!output.batch)
            return pt_show_home(&output);
        print_help(stderr);
        return PT_EXIT_USAGE;
    }
    const char *word = argv[1];
    for (size_t i = 0; i < PT_COUNT(commands); i++)
        if (strcmp(word, commands[i]->name) == 0)
            return commands[i]->run(argc - 1, argv + 1);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        print_help(stdout);
    else if (strcmp(word, "--version") == 0)
        puts(PACKAGE_STRING);
    else
        return pt_cli_misuse(NULL, "'%s' is not a command", word);
    return PT_EXIT_DONE;
}

int main(int argc, char **argv)
{
    /* Only LC_CTYPE, so that numbers keep their decimal points. */
    setlocale(LC_CTYPE, "");
    opterr = 0;
    return (int)run(argc, argv);
}
