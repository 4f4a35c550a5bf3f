#include "base/signals.h"
#include "cli/cli.h"
#include "tui/tui.h"

enum pt_exit pt_show_home(const struct pt_output *output)
{
    struct pt_tui_options look = {.ascii = output->report.ascii};
    struct pt_error err;
    return pt_signals_start(&err) && pt_tui_home(&look, &err) ? PT_EXIT_DONE : pt_cli_fail(&err);
}
