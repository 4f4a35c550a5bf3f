/* Showing a profile, as a report or in the full-screen view. */
#include "base/signals.h"
#include "cli/cli.h"
#include "cli/gate.h"
#include "config/config.h"
#include "config/request.h"
#include "report/cells.h"
#include "report/kinds.h"
#include "tasks/session.h"
#include "tui/tui.h"

#include <langinfo.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

struct pt_output pt_output_default(void)
{
    const char *terminal = getenv("TERM");
    struct pt_output output = {
        .batch = !isatty(STDOUT_FILENO) || !isatty(STDIN_FILENO) || !terminal || !*terminal ||
                 strcmp(terminal, "dumb") == 0,
        .report = {.ascii = strcmp(nl_langinfo(CODESET), "UTF-8") != 0, .columns = 80, .rows = 24},
    };
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row) {
        output.report.columns = size.ws_col;
        output.report.rows = size.ws_row;
    }
    return output;
}

const char *pt_cli_path(const char *text)
{
    pt_config_expand(text, true, &text, &(struct pt_error){""});
    return text;
}

enum pt_exit pt_cli_other_option(const struct pt_command *command, int option, char **argv)
{
    if (option == 'h') {
        fputs(command->help, stdout);
        fputs("\nFor every command:\n" PT_COMMON_HELP, stdout);
        return PT_EXIT_DONE;
    }
    if (option == ':')
        return pt_cli_misuse(command, "%s needs a value", argv[optind - 1]);
    return optopt > ' ' && optopt <= '~'
               ? pt_cli_misuse(command, "unknown option -%c", optopt)
               : pt_cli_misuse(command, "unknown option %s", argv[optind - 1]);
}

bool pt_output_option(const struct pt_command *command, int option, char **argv,
                      struct pt_output *output, enum pt_exit *status)
{
    struct pt_error err;
    switch (option) {
    case PT_OPTION_FORMAT:
        output->batch = true;
        if (pt_format_parse(optarg, &output->report.format, &err))
            return true;
        *status = pt_cli_misuse(command, "%s", err.message);
        return false;
    case PT_OPTION_ALL:
        output->report.all = true;
        return true;
    case PT_OPTION_ASCII:
        output->report.ascii = true;
        return true;
    case PT_OPTION_BUDGET:
        output->budget = pt_cli_path(optarg);
        return true;
    case PT_OPTION_CLASSIC:
        output->classic = true;
        return true;
    case PT_OPTION_BATCH:
        output->batch = true;
        return true;
    default:
        *status = pt_cli_other_option(command, option, argv);
        return false;
    }
}

bool pt_output_report(const struct pt_output *output, const struct pt_profile *profile,
                      struct pt_error *err)
{
    return pt_report_profile(profile, &output->report, stdout, err);
}

void pt_output_evictions(struct pt_session *session)
{
    for (struct pt_line news; pt_session_take_eviction(session, news.text, sizeof news.text);)
        pt_cli_say("%s", news.text);
}

static bool take_budget(struct pt_session *session, struct pt_output *output, struct pt_error *err)
{
    const struct pt_settings *settings = &pt_session_profile(session)->settings;
    uint64_t budget_ns = pt_session_profile(session)->recording.budget_ns;
    if (settings->kind == PT_KIND_FRAME || !output->budget)
        return true;
    if (!pt_budget_choose_line(&output->budget, &budget_ns, err))
        return false;
    pt_session_set_budget(session, budget_ns);
    return true;
}

static bool show(struct pt_session *session, const struct pt_output *output, struct pt_error *err)
{
    pt_session_set_classic(session, output->classic);
    if (output->batch)
        return pt_output_report(output, pt_session_profile(session), err);
    return pt_signals_start(err) &&
           pt_tui_view(session, &(struct pt_tui_options){.ascii = output->report.ascii}, err) &&
           pt_session_finish(session, err);
}

const struct option pt_show_file_options[] = {PT_OUTPUT_OPTIONS,
                                              {"budget", required_argument, NULL, PT_OPTION_BUDGET},
                                              {"classic", no_argument, NULL, PT_OPTION_CLASSIC},
                                              {0}};

enum pt_exit pt_show_file(const struct pt_command *command, int argc, char **argv, bool batch)
{
    struct pt_output output = pt_output_default();
    output.batch |= batch;
    enum pt_exit status;
    for (int option;
         (option = getopt_long(argc, argv, command->letters, command->options, NULL)) != -1;)
        if (!pt_output_option(command, option, argv, &output, &status))
            return status;
    if (argc - optind != 1)
        return pt_cli_misuse(command, "name one profile, such as vkcube.passtime");

    struct pt_error err;
    struct pt_session *session = pt_session_open(argv[optind], &err);
    status = session && take_budget(session, &output, &err) ? PT_EXIT_DONE : pt_cli_fail(&err);
    if (status == PT_EXIT_DONE && pt_session_profile(session)->settings.kind == PT_KIND_FRAME)
        status = pt_cli_check_budget(output.budget, NULL);
    if (status == PT_EXIT_DONE)
        status = show(session, &output, &err)
                     ? pt_cli_check_budget(output.budget, pt_session_profile(session))
                     : pt_cli_fail(&err);
    if (session)
        pt_output_evictions(session);
    pt_session_free(session);
    return status;
}
