/* What --source, --statistics and --assembly add to `passtime shaders`. */
#ifndef PT_CLI_SHADER_DETAILS_H
#define PT_CLI_SHADER_DETAILS_H
#include "cli/stage_command.h"
#include "report/shaders.h"

/* Set `request`, and zero the rest. */
struct pt_shader_details {
    const struct pt_stage_request *request;
    const char *only;                  /* the id of --shader; or NULL */
    PT_VEC(struct pt_shader_use) uses; /* each once */
};

static inline bool pt_shader_details_are_asked(const struct pt_request *asked)
{
    return asked->source || asked->statistics || asked->assembly;
}

/* Gets them from the frame. */
bool pt_shader_details_fetch(struct pt_shader_details *details, struct pt_error *err);
bool pt_shader_details_print(const struct pt_shader_details *details, struct pt_error *err);
/* Adds their fields to what pt_json_pipelines gave. Takes that, and is NULL when out of memory. */
json_t *pt_shader_details_add(const struct pt_shader_details *details, json_t *pipelines);
#endif
