#include "cli/complete.h"

#include "base/text.h"
#include "config/history.h"
#include "config/load.h"
#include "config/preset.h"
#include "device/plugs.h"
#include "model/text.h"

#include <string.h>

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

static void offer_each(const char *words)
{
    for (int length; *words; words += length, words += strspn(words, " ")) {
        length = (int)strcspn(words, " ");
        printf("%.*s\t\n", length, words);
    }
}

static enum pt_option_user user_of(const struct pt_command *command)
{
    return command ? command->user : PT_FOR_HOME;
}

static void offer_options(const struct pt_command *command)
{
    puts("nothing");
    for (enum pt_option_id id = 0; id < PT_OPTION_COUNT; id++)
        if (pt_option_help(id, user_of(command)))
            printf("--%s\t%s\n", pt_options[id].name, pt_option_help(id, user_of(command)));
    if (!command)
        offer("--version", "print the version");
}

/* The option that a word such as --gl, --gl=zink or -d names, if it takes a value. */
static const struct pt_option *valued_option(const struct pt_command *command, const char *word)
{
    char name[64] = "";
    sscanf(word, "--%63[^=]", name);
    for (enum pt_option_id id = 0; id < PT_OPTION_COUNT; id++) {
        const struct pt_option *option = &pt_options[id];
        if (option->value && pt_option_help(id, user_of(command)) &&
            (is(option->name, name) ||
             (option->letter && is(word, (char[]){'-', option->letter, 0}))))
            return option;
    }
    return NULL;
}

static void offer_devices(const char *typed)
{
    puts(pt_starts_with(typed, "ssh:") ? "hosts" : "nothing");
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
    } else if (pt_starts_with(typed, "adb:")) {
        pt_devices attached = {0};
        pt_plugs_add_attached(&attached, false, &(struct pt_error){""});
        PT_EACH (device, &attached)
            offer(device->name, pt_device_model(device));
        pt_devices_free(&attached);
    }
}

static const char *left_to_shell(enum pt_option_type type)
{
    switch (type) {
    case PT_VALUE_CAPTURE:
    case PT_VALUE_OUTPUT:
    case PT_VALUE_BUDGET:
    case PT_VALUE_CONFIG:
        return "files";
    case PT_VALUE_APP_FOLDER:
    case PT_VALUE_FOLDER:
        return "folders";
    default:
        return "nothing";
    }
}

static void offer_values(const struct pt_option *option, const char *typed)
{
    if (option->type == PT_VALUE_DEVICE) {
        offer_devices(typed);
        return;
    }
    puts(left_to_shell(option->type));
    if (option->choices)
        offer_each(option->choices);
    for (size_t i = 0; option == &pt_options[PT_OPTION_PRESET] && pt_preset_name(i); i++)
        offer(pt_preset_name(i), "");
    PT_EACH (set, &pt_config()->counter_sets)
        if (option->type == PT_VALUE_COUNTERS)
            offer(set->key->text, "");
}

/* What the words before the last one say. */
struct context {
    const struct pt_command *command; /* NULL before one is named */
    const struct pt_option *awaiting; /* the last word is its value */
    const char *config;
    char **app;  /* where an app's command starts; or NULL */
    bool sample; /* those words are the sample's flags instead */
    bool past_options;
    size_t operands;
};

static void take_word(struct context *context, char **word)
{
    const struct pt_command *command = context->command;
    const bool runs_app = command && command->operands == PT_OPERANDS_APP;
    if (context->awaiting) {
        context->config = context->awaiting->type == PT_VALUE_CONFIG ? *word : context->config;
        context->awaiting = NULL;
    } else if (context->past_options || **word != '-') {
        context->app = runs_app ? word : NULL;
        context->operands++;
    } else if (is(*word, "--")) {
        context->app = runs_app ? word + 1 : NULL;
        context->past_options = true;
    } else if (pt_starts_with(*word, "--config=")) {
        context->config = strchr(*word, '=') + 1;
    } else if (!strchr(*word, '=')) {
        context->sample |= is(*word, "--sample");
        context->awaiting = valued_option(command, *word);
    }
}

static void offer_operands(const struct context *context)
{
    const struct pt_command *command = context->command;
    if (command->operands == PT_OPERANDS_ACTION && !context->operands) {
        puts("nothing");
        offer_each("list pin unpin clear");
    } else if (command->operands == PT_OPERANDS_FILE || command->operands == PT_OPERANDS_FILES) {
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
    const struct pt_option *joined = equals ? valued_option(command, typed) : NULL;
    const bool runs_app = command && command->operands == PT_OPERANDS_APP;
    if (context.app || (runs_app && !context.awaiting && *typed && *typed != '-')) {
        if (context.sample)
            puts("nothing");
        else
            printf("app %td\n", (context.app ? context.app : word) - words);
    } else if (context.awaiting) {
        offer_values(context.awaiting, typed);
    } else if (joined) {
        offer_values(joined, equals + 1);
    } else if (!command && *typed != '-') {
        puts("nothing");
        for (size_t i = 0; i < count; i++)
            offer(commands[i]->name, commands[i]->summary);
    } else if (!command || runs_app || command->operands == PT_OPERANDS_NONE ||
               (*typed == '-' && !context.past_options)) {
        offer_options(command);
    } else {
        offer_operands(&context);
    }
}
