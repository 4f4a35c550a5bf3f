/* The commands. Each is defined in the file of its name; `view` and `report` share show.c. */
#ifndef PT_CLI_COMMANDS_H
#define PT_CLI_COMMANDS_H
#include "cli/cli.h"

extern const struct pt_command pt_frame_command, pt_live_command, pt_system_command,
    pt_view_command, pt_report_command, pt_diff_command, pt_trend_command, pt_export_command,
    pt_explain_command, pt_draws_command, pt_counters_command, pt_shaders_command, pt_rerun_command,
    pt_devices_command, pt_validate_command, pt_captures_command;
#endif
