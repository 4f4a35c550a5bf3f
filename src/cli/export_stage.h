/* `export --to png` with a stage, or with the frame's overdraw. */
#ifndef PT_CLI_EXPORT_STAGE_H
#define PT_CLI_EXPORT_STAGE_H
#include "cli/cli.h"

#include <strings.h>

static inline bool pt_export_is_of_stage(const struct pt_request *request)
{
    return request->stage || request->image || request->layer || request->draw;
}

static inline bool pt_export_is_of_overdraw(const struct pt_request *request)
{
    return request->image && strcasecmp(request->image, "overdraw") == 0;
}

enum pt_exit pt_export_stage(const struct pt_request *request);
#endif
