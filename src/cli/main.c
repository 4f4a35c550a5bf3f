#include "base/process.h"
#include "cli/request.h"
#include "config/config.h"

#include <elf.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct pt_command *const commands[] = {
    &pt_frame_command,   &pt_live_command,  &pt_system_command,  &pt_view_command,
    &pt_report_command,  &pt_diff_command,  &pt_export_command,  &pt_explain_command,
    &pt_shaders_command, &pt_rerun_command, &pt_devices_command, &pt_validate_command,
    &pt_captures_command};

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

/* Where passtime's own words end, and an app's may begin. */
static int own_words(const struct pt_command *command, int argc, char **argv)
{
    int end = 1;
    while (end < argc && strcmp(argv[end], "--") != 0)
        end++;
    if (command && *command->letters == '+') {
        while (getopt_long(end, argv, command->letters, command->options, NULL) != -1)
            continue;
        end = optind;
        optind = 0;
    }
    return end;
}

/* Takes --config FILE out of the words before `end`. A missing FILE gives "". */
static void take_config(int *argc, char **argv, int end, const char **path)
{
    for (int i = 1; i < end; i++) {
        bool joined = strncmp(argv[i], "--config=", 9) == 0;
        if (!joined && strcmp(argv[i], "--config") != 0)
            continue;
        int words = joined || !argv[i + 1] ? 1 : 2;
        *path = joined ? argv[i] + 9 : words == 2 ? argv[i + 1] : "";
        *argc -= words;
        memmove(argv + i, argv + i + words, (size_t)(*argc - i + 1) * sizeof *argv);
        return;
    }
}

/* Runs a command, or the home screen for NULL, with its configuration. */
static enum pt_exit start(const struct pt_command *command, int argc, char **argv,
                          const char *config)
{
    take_config(&argc, argv, own_words(command, argc, argv), &config);
    if (config && !*config)
        return pt_cli_misuse(command, "--config needs a file");
    struct pt_error err;
    bool asks_help = argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
    if (!asks_help && !pt_config_load(config, &err))
        return pt_cli_fail(&err);
    if (command)
        return command->act ? pt_cli_run(command, argc, argv) : command->run(argc, argv);
    struct pt_output output = pt_output_default();
    output.report.ascii |= argc > 1;
    if (argc > 2)
        return pt_cli_misuse(NULL, "the home screen does not take '%s'", argv[2]);
    if (!output.batch)
        return pt_show_home(&output);
    print_help(stderr);
    return PT_EXIT_USAGE;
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

/* For a first word that is no command. argv[1] is that word. */
static enum pt_exit start_by_file(int argc, char **argv, const char *config)
{
    const char *word = argv[1];
    const struct pt_path program = pt_program_find(word, NULL);
    struct stat status;
    const bool is_file = stat(word, &status) == 0 && !S_ISDIR(status.st_mode);
    if (has_extension(word, ".gfxr"))
        return pt_cli_misuse(
            NULL, "%s is a capture; to profile it, run `passtime frame --capture %s`", word, word);
    if (has_extension(word, ".passtime") || (is_file && !is_program(word)))
        return start(&pt_view_command, argc, argv, config);
    if (!is_file && !*program.text)
        return pt_cli_misuse(NULL, "'%s' is not a command or a file", word);
    return pt_cli_misuse(
        NULL, "'%s' is not a command; to profile that app, run `passtime frame -- %s%s%s`", word,
        *program.text || strchr(word, '/') ? "" : "./", word, argc > 2 ? " ..." : "");
}

static enum pt_exit run(int argc, char **argv)
{
    const char *config = NULL;
    take_config(&argc, argv, PT_MIN(argc, 2), &config);
    if (argc < 2 || strcmp(argv[1], "--ascii") == 0)
        return start(NULL, argc, argv, config);
    const char *word = argv[1];
    for (size_t i = 0; i < PT_COUNT(commands); i++)
        if (strcmp(word, commands[i]->name) == 0)
            return start(commands[i], argc - 1, argv + 1, config);
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        print_help(stdout);
    else if (strcmp(word, "--version") == 0)
        puts(PACKAGE_STRING);
    else if (strcmp(word, "--complete") == 0 && argc > 2)
        pt_cli_complete(commands, PT_COUNT(commands), argv + 2);
    else
        return start_by_file(argc, argv, config);
    return PT_EXIT_DONE;
}

int main(int argc, char **argv)
{
    /* Only LC_CTYPE, so that numbers keep their decimal points. */
    setlocale(LC_CTYPE, "");
    opterr = 0;
    return (int)run(argc, argv);
}
