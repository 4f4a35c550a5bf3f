#include "cli/help.h"

#include "report/cells.h"

#include <stdio.h>
#include <string.h>

enum {
    COLUMNS = 80,
    HELP_COLUMN = 24,
};

/* How each part of the help is written. */
struct style {
    void (*heading)(const char *text);
    void (*command_line)(const char *lead, const char *line);
    void (*paragraph)(const char *text);
    void (*option)(const char *name, const char *help);
    enum pt_option_id end; /* of the options that it lists */
};

static void print_wrapped(const char *text, int indent)
{
    for (int lead = 0; *text; lead = indent) {
        const char *line = text;
        const size_t bytes = pt_cells_wrap(line, COLUMNS - indent, true, &text);
        printf("%*s%.*s\n", lead, "", (int)bytes, line);
    }
}

static void plain_heading(const char *text)
{
    printf("\n%s:\n", text);
}

static void plain_command_line(const char *lead, const char *line)
{
    printf("%s%s\n", lead, line);
}

static void plain_paragraph(const char *text)
{
    putchar('\n');
    print_wrapped(text, 0);
}

static void plain_option(const char *name, const char *help)
{
    const int used = printf("%*s%s", name[1] == '-' ? 6 : 2, "", name);
    if (used < HELP_COLUMN - 1)
        printf("%*s", HELP_COLUMN - used, "");
    else
        printf("\n%*s", HELP_COLUMN, "");
    print_wrapped(help, HELP_COLUMN);
}

/* Text between backquotes is bold. */
static void print_roff(const char *before, const char *text, const char *after)
{
    bool bold = false;
    printf("%s\\&", before);
    for (; *text; text++) {
        if (*text == '`')
            fputs((bold = !bold) ? "\\fB" : "\\fR", stdout);
        else if (*text == '-' || *text == '~')
            fputs(*text == '-' ? "\\-" : "\\(ti", stdout);
        else
            putchar(*text);
    }
    puts(after);
}

static void roff_heading(const char *text)
{
    print_roff(".PP\n\\fI", text, ":\\fR");
}

static void roff_command_line(const char *lead, const char *line)
{
    print_roff(*lead == ' ' ? ".br\n\\fB" : "\\fB", line, "\\fR");
}

static void roff_paragraph(const char *text)
{
    print_roff(".PP\n", text, "");
}

static void roff_option(const char *name, const char *help)
{
    print_roff(".TP\n\\fB", name, "\\fR");
    print_roff("", help, "");
}

static void print_options(const struct pt_command *command, const struct style *style)
{
    const char *section = "";
    for (enum pt_option_id id = 0; id < style->end; id++) {
        const struct pt_option *option = &pt_options[id];
        const char *help = pt_option_help(id, command->user);
        if (!help)
            continue;
        if (strcmp(section, pt_option_section(id)) != 0)
            style->heading(section = pt_option_section(id));
        struct pt_line name = {""};
        if (option->letter)
            pt_line_add(&name, "-%c, ", option->letter);
        pt_line_add(&name, "--%s", option->name);
        if (option->value)
            pt_line_add(&name, " %s", option->value);
        style->option(name.text, help);
    }
}

static void print(const struct pt_command *command, const struct style *style)
{
    for (const char *const *usage = command->usages; *usage; usage++)
        style->command_line(usage == command->usages ? "Usage: " : "       ",
                            pt_line_of("passtime %s %s", command->name, *usage).text);
    style->paragraph(command->about);
    print_options(command, style);
    style->heading("Examples");
    for (const char *const *example = command->examples; *example; example++)
        style->command_line(
            "  ",
            pt_line_of("passtime %s%s%s", command->name, **example ? " " : "", *example).text);
}

void pt_help_print(const struct pt_command *command)
{
    print(command, &(struct style){plain_heading, plain_command_line, plain_paragraph, plain_option,
                                   PT_OPTION_COUNT});
}

void pt_help_print_roff(const struct pt_command *command)
{
    printf(".SS passtime %s\n", command->name);
    print(command, &(struct style){roff_heading, roff_command_line, roff_paragraph, roff_option,
                                   PT_OPTION_CONFIG});
}
