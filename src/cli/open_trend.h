/* The trend of the profiles that a command names. */
#ifndef PT_CLI_OPEN_TREND_H
#define PT_CLI_OPEN_TREND_H
#include "analysis/trend.h"
#include "config/request.h"

struct pt_opened_frame {
    struct pt_profile *profile;
    struct pt_summary *summary;
};

struct pt_opened_trend {
    struct pt_trend trend;
    PT_VEC(struct pt_opened_frame) frames;
};

/* Close it after a failure too. */
bool pt_cli_open_trend(const struct pt_request *request, struct pt_opened_trend *out,
                       struct pt_error *err);
void pt_cli_close_trend(struct pt_opened_trend *opened);
#endif
