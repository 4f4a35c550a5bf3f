#include "cli/arguments.h"

#include "config/preset.h"

#include <getopt.h>

enum {
    FIRST_ID = 256, /* getopt_long's result for an option, above every letter */
};

struct syntax {
    struct option options[PT_OPTION_COUNT + 1];
    char letters[2 * PT_OPTION_COUNT];
};

static struct syntax syntax_of(enum pt_option_user user, bool stops)
{
    struct syntax syntax = {.letters = "+"};
    struct option *next = syntax.options;
    char *letter = syntax.letters + stops;
    *letter++ = ':';
    for (enum pt_option_id id = 0; id < PT_OPTION_COUNT; id++) {
        const struct pt_option *option = &pt_options[id];
        if (!pt_option_help(id, user))
            continue;
        *next++ =
            (struct option){option->name, option->value ? required_argument : optional_argument,
                            NULL, FIRST_ID + (int)id};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && option->value)
            *letter++ = ':';
    }
    return syntax;
}

static enum pt_option_id id_of(int result, enum pt_option_user user)
{
    enum pt_option_id id = 0;
    while (result != FIRST_ID + (int)id &&
           !(result == pt_options[id].letter && pt_option_help(id, user)))
        id++;
    return id;
}

bool pt_arguments_split(struct pt_arguments *arguments, enum pt_option_user user, bool stops,
                        char **argv, struct pt_error *err)
{
    const struct syntax syntax = syntax_of(user, stops);
    int argc = 0;
    while (argv[argc])
        argc++;
    opterr = optind = 0;
    for (int result; !arguments->asks_help && (result = getopt_long(argc, argv, syntax.letters,
                                                                    syntax.options, NULL)) != -1;) {
        if (result == ':')
            return PT_FAIL(err, "%s needs a value", argv[optind - 1]);
        if (result == '?')
            return optopt > ' ' && optopt <= '~'
                       ? PT_FAIL(err, "unknown option -%c", optopt)
                       : PT_FAIL(err, "unknown option %s", argv[optind - 1]);
        const struct pt_flag flag = {id_of(result, user), optarg};
        arguments->asks_help = flag.id == PT_OPTION_HELP;
        if (flag.id == PT_OPTION_CONFIG && !*(arguments->config = optarg))
            return PT_FAIL(err, "--config needs a file");
        if (!PT_APPEND(&arguments->flags, flag))
            return PT_FAIL_MEMORY(err);
    }
    arguments->operands = argv + optind;
    return true;
}

static bool read_operands(char **words, enum pt_operands kind, struct pt_request *request,
                          struct pt_error *err)
{
    for (; kind == PT_OPERANDS_APP && *words; words++)
        if (!pt_strings_add(&request->settings.target.argv, "%s", *words))
            return PT_FAIL_MEMORY(err);
    request->operands = words;
    while (words[request->operand_count])
        request->operand_count++;
    if (kind == PT_OPERANDS_NONE && *words)
        return PT_FAIL(err, "this command takes only options, and '%s' is none", *words);
    return (kind != PT_OPERANDS_PROFILE && kind != PT_OPERANDS_FILE) ||
           request->operand_count == 1 || PT_FAIL(err, "name one profile, such as vkcube.passtime");
}

bool pt_arguments_read(const struct pt_arguments *arguments, const struct pt_command *command,
                       struct pt_request *request, struct pt_error *err)
{
    PT_EACH (flag, &arguments->flags)
        if (!pt_request_set(request, flag->id, flag->value, err))
            return false;
    return read_operands(arguments->operands, command->operands, request, err) &&
           (!request->preset || pt_preset_apply(request->preset, request, err));
}
