#include "cli/cli.h"

static enum pt_exit run(int argc, char **argv)
{
    return pt_show_file(&pt_report_command, argc, argv, true);
}

const struct pt_command pt_report_command = {
    .name = "report",
    .summary = "print a saved profile as text, JSON or CSV",
    .help = "Usage: passtime report [OPTIONS] FILE\n\n"
            "Prints a saved profile. The text fits one screen, costliest stages "
            "first.\n"
            "FILE may also be a Perfetto trace, or the output of\n`adb shell dumpsys gfxinfo "
            "PACKAGE framestats`.\n\n" PT_OUTPUT_HELP PT_CLASSIC_HELP PT_SAVED_BUDGET_HELP
                PT_NO_VIEW_HELP "\nExample:\n"
            "  passtime report game.passtime --format json | jq .frame.total\n",
    .run = run,
    .letters = ":h",
    .options = pt_show_file_options,
};
