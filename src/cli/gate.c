#include "cli/gate.h"

#include "report/diff.h"

enum pt_exit pt_cli_gate_exit(const struct pt_gate *gate)
{
    return gate->standing == PT_LIMIT_PAST        ? PT_EXIT_PAST_LIMIT
           : gate->standing == PT_LIMIT_UNDECIDED ? PT_EXIT_UNDECIDED
                                                  : PT_EXIT_DONE;
}

enum pt_exit pt_cli_check_budget(const char *path, const struct pt_profile *profile)
{
    struct pt_budget budget = {0};
    struct pt_gate gate = {0};
    struct pt_diff *diff = NULL;
    struct pt_error err;
    bool ok = !path || pt_budget_load(&budget, path, &err);
    if (ok && path && profile) {
        diff = pt_diff_new(profile, profile, PT_DIFF_SAVED);
        ok = diff ? pt_gate_rule(&gate, &budget, diff, false, &err) : PT_FAIL_MEMORY(&err);
    }
    PT_EACH (ruling, &gate.rulings)
        if (ok)
            pt_cli_say("%s", pt_say_ruling(ruling, !pt_cells_unicode()).text);
    enum pt_exit status = ok ? pt_cli_gate_exit(&gate) : pt_cli_fail(&err);
    pt_gate_free(&gate);
    pt_diff_free(diff);
    pt_budget_free(&budget);
    return status;
}
