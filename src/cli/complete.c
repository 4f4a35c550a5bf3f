/* Completion for the scripts in completion/. The first line says what the shell adds itself: files,
 * profiles, folders, hosts, nothing, or "app N" if an app's command starts at word N, from 0. Each
 * further line is a word, a tab and its meaning. It contacts no device. */
#include "cli/cli.h"
#include "config/config.h"
#include "config/history.h"
#include "config/request.h"
#include "device/plugs.h"
#include "model/text.h"

#include <ctype.h>
#include <string.h>

enum {
    NAME_COLUMN = 6 /* in a row of help */
};

/* Of "  -d, --device DEVICE   local, or ...". */
struct row {
    char value[64], meaning[256];
};

static bool starts(const char *text, const char *head)
{
    return strncmp(text, head, strlen(head)) == 0;
}

static bool is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

static void offer(const char *word, const char *meaning)
{
    char clean[PT_MAX_ADDRESS + 1];
    snprintf(clean, sizeof clean, "%s", word);
    pt_text_clean(clean);
    if (is(clean, word))
        printf("%s\t%s\n", word, meaning);
}

static void offer_each(const char *words, const char *separators)
{
    for (int length; *words; words += length, words += strspn(words, separators)) {
        length = (int)strcspn(words, separators);
        printf("%.*s\t\n", length, words);
    }
}

/* Reads the option's next row from *help on, and moves past it. */
static bool next_row(const char **help, const struct option *option, struct row *row)
{
    while (**help) {
        char line[256];
        size_t length = strcspn(*help, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, *help);
        *help += length + ((*help)[length] == '\n');
        const char *at = line + NAME_COLUMN;
        if (length < NAME_COLUMN || !starts(at, "--") || !starts(at + 2, option->name))
            continue;
        at += 2 + strlen(option->name);
        if (*at != ' ')
            continue;
        *row = (struct row){0};
        if (option->has_arg == required_argument)
            sscanf(at, "%63s %127[^\n]", row->value, row->meaning);
        else
            sscanf(at, " %127[^\n]", row->meaning);
        if (strspn(*help, " ") > NAME_COLUMN) { /* the meaning has a second line */
            char *end = strchr(row->meaning, '\0');
            *end = ' ';
            sscanf(*help, " %127[^\n]", end + 1);
        }
        return true;
    }
    return false;
}

static const struct option config_option = {"config", required_argument, NULL, 0};

static struct row first_row(const struct pt_command *command, const struct option *option)
{
    const char *own = command ? command->help : "", *common = PT_COMMON_HELP;
    struct row row = {0};
    if (!next_row(&own, option, &row))
        next_row(&common, option, &row);
    return row;
}

static void offer_option(const struct pt_command *command, const struct option *option)
{
    printf("--%s\t%s\n", option->name, first_row(command, option).meaning);
}

/* The option that a word such as --gl, --gl=zink or -d names, if it takes a value. */
static const struct option *valued_option(const struct pt_command *command, const char *word)
{
    char name[64] = "";
    sscanf(word, "--%63[^=]", name);
    const char *wanted = is(word, "-d") ? "device" : is(word, "-o") ? "output" : name;
    for (const struct option *option = command ? command->options : NULL; option && option->name;
         option++)
        if (is(option->name, wanted))
            return option->has_arg == required_argument ? option : NULL;
    return is(wanted, config_option.name) ? &config_option : NULL;
}

static void offer_devices(const char *typed)
{
    puts(starts(typed, "ssh:") ? "hosts" : "nothing");
    for (size_t i = 0; pt_config_device_name(i); i++)
        offer(pt_config_device_name(i), i ? "configured" : "this machine");
    struct pt_history history;
    pt_history_load(&history);
    PT_EACH (name, &history.devices)
        if (strchr(*name, ':'))
            offer(*name, "used lately");
    pt_history_free(&history);
    if (!strchr(typed, ':')) {
        offer("ssh:", "a machine that ssh reaches");
        offer("adb:", "a phone or a board");
    } else if (starts(typed, "adb:")) {
        pt_devices attached = {0};
        pt_plugs_add_attached(&attached, false, &(struct pt_error){""});
        PT_EACH (device, &attached)
            offer(device->name, pt_device_model(device));
        pt_devices_free(&attached);
    }
}

static void offer_values(const struct pt_command *command, const struct option *option,
                         const char *typed)
{
    static const char *const formats[] = {"text", "json", "csv", "markdown"};
    struct row row = first_row(command, option);
    if (is(row.value, "DEVICE")) {
        offer_devices(typed);
        return;
    }
    bool file = is(row.value, "FILE") || is(row.value, "PATH") || is(row.value, "BUDGET");
    puts(file ? "files" : is(row.value, "FOLDER") ? "folders" : "nothing");
    if (is(option->name, "preset")) {
        for (size_t i = 0; pt_preset_name(i); i++)
            offer(pt_preset_name(i), "");
    } else if (is(option->name, "format")) {
        for (size_t i = 0; i < PT_COUNT(formats); i++)
            if (strstr(row.meaning, formats[i]))
                offer(formats[i], "");
    } else if (is(option->name, "trace")) {
        offer_each("frames passes calls sched stages none", " ");
    } else if (is(option->name, "counters") && command == &pt_frame_command) {
        PT_EACH (set, &pt_config()->counter_sets)
            offer(set->key->text, "");
    } else if (command && islower((unsigned char)*row.value)) {
        for (const char *help = command->help; next_row(&help, option, &row);) {
            row.value[strcspn(row.value, "[")] = '\0';
            offer_each(row.value, "|");
        }
    }
}

/* What the words before the last one say. */
struct context {
    const struct pt_command *command; /* NULL before one is named */
    const struct option *awaiting;    /* the last word is its value */
    const char *config;
    char **app;  /* where an app's command starts; or NULL */
    bool sample; /* those words are the sample's flags instead */
    bool past_options;
    size_t operands;
};

static void take_word(struct context *context, char **word)
{
    const struct pt_command *command = context->command;
    const bool runs_app = command && *command->letters == '+';
    if (context->awaiting) {
        context->config = context->awaiting == &config_option ? *word : context->config;
        context->awaiting = NULL;
    } else if (context->past_options || **word != '-') {
        context->app = runs_app ? word : NULL;
        context->operands++;
    } else if (is(*word, "--")) {
        context->app = runs_app ? word + 1 : NULL;
        context->past_options = true;
    } else if (starts(*word, "--config=")) {
        context->config = strchr(*word, '=') + 1;
    } else if (!strchr(*word, '=')) {
        context->sample |= is(*word, "--sample");
        context->awaiting = valued_option(command, *word);
    }
}

static void offer_operands(const struct context *context)
{
    const struct pt_command *command = context->command;
    if (command == &pt_captures_command && !context->operands) {
        puts("nothing");
        offer_each("list pin unpin clear", " ");
    } else if (command == &pt_view_command || command == &pt_report_command) {
        puts("files"); /* also traces and dumps */
    } else {
        puts("profiles");
    }
}

void pt_cli_complete(const struct pt_command *const *commands, size_t count, char **words)
{
    struct context context = {0};
    char **word = words;
    for (; word[1] && !context.app; word++) {
        const bool is_name = !context.command && !context.awaiting && **word != '-';
        for (size_t i = 0; is_name && i < count; i++)
            context.command = is(*word, commands[i]->name) ? commands[i] : context.command;
        if (!is_name)
            take_word(&context, word);
    }
    struct pt_error unused; /* the defaults stay, and the command itself will say why */
    pt_config_load(context.config, &unused);

    const struct pt_command *command = context.command;
    const char *typed = *word, *equals = strchr(typed, '=');
    const struct option *joined = equals ? valued_option(command, typed) : NULL;
    const bool runs_app = command && *command->letters == '+';
    if (context.app || (runs_app && !context.awaiting && *typed && *typed != '-')) {
        if (context.sample)
            puts("nothing");
        else
            printf("app %td\n", (context.app ? context.app : word) - words);
    } else if (context.awaiting) {
        offer_values(command, context.awaiting, typed);
    } else if (joined) {
        offer_values(command, joined, equals + 1);
    } else if (!command) {
        puts("nothing");
        for (size_t i = 0; *typed != '-' && i < count; i++)
            offer(commands[i]->name, commands[i]->summary);
        if (*typed == '-')
            offer_each("--ascii --config --help --version", " ");
    } else if (runs_app || command == &pt_devices_command ||
               (*typed == '-' && !context.past_options)) {
        puts("nothing");
        for (const struct option *option = command->options; option->name; option++)
            offer_option(command, option);
        offer_option(command, &config_option);
    } else {
        offer_operands(&context);
    }
}
