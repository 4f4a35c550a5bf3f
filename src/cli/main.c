#include "base/process.h"
#include "base/signals.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/complete.h"
#include "cli/help.h"
#include "cli/output.h"
#include "config/load.h"
#include "tui/tui.h"

#include <elf.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct pt_command *const commands[] = {
    &pt_frame_command,   &pt_live_command,    &pt_system_command,   &pt_view_command,
    &pt_report_command,  &pt_diff_command,    &pt_trend_command,    &pt_export_command,
    &pt_explain_command, &pt_draws_command,   &pt_counters_command, &pt_shaders_command,
    &pt_rerun_command,   &pt_devices_command, &pt_validate_command, &pt_captures_command};

static void print_help(FILE *out)
{
    fputs("passtime measures what each render pass of a Vulkan or OpenGL app costs.\n\n"
          "Usage: passtime [--ascii]   the home screen, on a terminal\n"
          "       passtime COMMAND [OPTIONS]\n"
          "       passtime FILE        the same as `passtime view FILE`\n"
          "       passtime --version\n\n",
          out);
    for (size_t i = 0; i < PT_COUNT(commands); i++)
        fprintf(out, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nEach takes --config FILE, in place of ~/.config/passtime/config.yaml.\n"
          "Try `passtime frame --sample`, or `passtime COMMAND --help`.\n",
          out);
}

static enum pt_exit show_home(struct pt_request *request)
{
    const struct pt_output output = pt_output_of(request);
    struct pt_error err;
    if (output.batch) {
        print_help(stderr);
        return PT_EXIT_USAGE;
    }
    return pt_signals_start(&err) &&
                   pt_tui_home(&(struct pt_tui_options){.ascii = output.report.ascii}, &err)
               ? PT_EXIT_DONE
               : pt_cli_fail(&err);
}

static const struct pt_command home = {.user = PT_FOR_HOME, .run = show_home};

static enum pt_exit run(const struct pt_command *command, const struct pt_arguments *arguments)
{
    struct pt_request request = {0};
    struct pt_error err;
    if (!pt_config_load(arguments->config, &err))
        return pt_cli_fail(&err);
    const enum pt_exit status = pt_arguments_read(arguments, command, &request, &err)
                                    ? command->run(&request)
                                    : pt_cli_misuse(command, "%s", err.message);
    pt_request_free(&request);
    return status;
}

/* The command's words follow argv[0]. */
static enum pt_exit start(const struct pt_command *command, char **argv,
                          struct pt_arguments *arguments)
{
    struct pt_error err;
    if (!pt_arguments_split(arguments, command->user, command->operands == PT_OPERANDS_APP, argv,
                            &err))
        return pt_cli_misuse(command, "%s", err.message);
    if (!arguments->asks_help)
        return run(command, arguments);
    pt_help_print(command);
    return PT_EXIT_DONE;
}

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(pt_path_base(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}

/* The mode alone does not tell: on some file systems every file is executable. */
static bool is_program(const char *path)
{
    char start[sizeof ELFMAG];
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0 &&
           pt_file_first_line(path, start, sizeof start) &&
           (strcmp(start, ELFMAG) == 0 || strncmp(start, "#!", 2) == 0);
}

/* For a first operand that is no command. */
static enum pt_exit start_by_file(struct pt_arguments *arguments)
{
    const char *word = *arguments->operands;
    const struct pt_path program = pt_program_find(word, NULL);
    struct stat status;
    const bool is_file = stat(word, &status) == 0 && !S_ISDIR(status.st_mode);
    if (has_extension(word, ".gfxr"))
        return pt_cli_misuse(
            &home, "%s is a capture; to profile it, run `passtime frame --capture %s`", word, word);
    if (has_extension(word, ".passtime") || (is_file && !is_program(word)))
        return start(&pt_view_command, arguments->operands - 1, arguments);
    if (!is_file && !*program.text)
        return pt_cli_misuse(&home, "'%s' is not a command or a file", word);
    return pt_cli_misuse(
        &home, "'%s' is not a command; to profile that app, run `passtime frame -- %s%s%s`", word,
        *program.text || strchr(word, '/') ? "" : "./", word, arguments->operands[1] ? " ..." : "");
}

static enum pt_exit choose_command(char **argv, struct pt_arguments *arguments)
{
    struct pt_error err;
    if (!pt_arguments_split(arguments, PT_FOR_HOME, true, argv, &err))
        return pt_cli_misuse(&home, "%s", err.message);
    if (*arguments->operands && strcmp(*arguments->operands, "help") == 0) {
        arguments->asks_help = true;
        arguments->operands++;
    }
    const char *word = *arguments->operands;
    for (size_t i = 0; word && i < PT_COUNT(commands); i++)
        if (strcmp(word, commands[i]->name) == 0)
            return start(commands[i], arguments->operands, arguments);
    if (arguments->asks_help) {
        print_help(stdout);
        return PT_EXIT_DONE;
    }
    return word ? start_by_file(arguments) : run(&home, arguments);
}

int main(int argc, char **argv)
{
    const char *first = argc > 1 ? argv[1] : "";
    struct pt_arguments arguments = {0};
    enum pt_exit status = PT_EXIT_DONE;
    /* Only LC_CTYPE, so that numbers keep their decimal points. */
    setlocale(LC_CTYPE, "");
    if (strcmp(first, "--version") == 0)
        puts(PACKAGE_STRING);
    else if (strcmp(first, "--complete") == 0 && argc > 2)
        pt_cli_complete(commands, PT_COUNT(commands), argv + 2);
    else if (strcmp(first, "--man") == 0)
        for (size_t i = 0; i < PT_COUNT(commands); i++)
            pt_help_print_roff(commands[i]);
    else
        status = choose_command(argv, &arguments);
    PT_VEC_FREE(&arguments.flags);
    return (int)status;
}
