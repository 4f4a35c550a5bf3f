/* `export --to png` with a stage, with the frame's overdraw, or of a comparison. */
#ifndef PT_CLI_EXPORT_STAGE_H
#define PT_CLI_EXPORT_STAGE_H
#include "cli/cli.h"
#include "model/profile.h"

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
/* The place among the stage's images that --image names; with no name, the first. */
bool pt_export_find_place(const struct pt_profile *profile, const struct pt_work *work,
                          const char *name, uint32_t *place, struct pt_error *err);
/* Of a saved comparison: A, B and their difference, side by side. */
bool pt_export_pictures(const struct pt_request *request, struct pt_error *err);
#endif
