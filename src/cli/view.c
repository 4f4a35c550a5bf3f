#include "cli/cli.h"

static enum pt_exit run(int argc, char **argv)
{
    return pt_show_file(&pt_view_command, argc, argv, false);
}

const struct pt_command pt_view_command = {
    .name = "view",
    .summary = "open a saved profile on the timeline",
    .help = "Usage: passtime view [OPTIONS] FILE\n\n"
            "Opens a saved profile in the full-screen view; press ? there for the keys.\n"
            "Without a terminal, it prints the report. FILE may also be a Perfetto trace, or\n"
            "the output of `adb shell dumpsys gfxinfo PACKAGE framestats`.\n\n"
            "      --batch           print the report in any case\n" PT_OUTPUT_HELP PT_CLASSIC_HELP
                PT_SAVED_BUDGET_HELP "\nExamples:\n"
            "  passtime view game.passtime\n"
            "  passtime view phone.perfetto-trace\n",
    .run = run,
    .letters = ":h",
    .options = pt_show_file_options,
};
