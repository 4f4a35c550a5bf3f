/* What the reports and the view say of one shader: its text, and what the driver makes of it. The
 * functions that take `lines` append clean ones, and are false when out of memory. */
#ifndef PT_REPORT_SHADERS_H
#define PT_REPORT_SHADERS_H
#include "model/shader_facts.h"

#include <jansson.h>

/* A shader in one of its pipelines. The driver's code depends on both. */
struct pt_shader_use {
    uint32_t pipeline;
    const struct pt_shader *shader;
};

/* Takes anyone's text. Tabs become spaces. */
bool pt_lines_add_text(pt_strings *lines, const char *text);
/* A line for each, with its description; or one with the reason why there are none. */
bool pt_lines_add_statistics(pt_strings *lines, const struct pt_shader_facts *facts,
                             struct pt_shader_use use);
/* Each under its name. The driver's last form, which is the assembly, comes first. */
bool pt_lines_add_listings(pt_strings *lines, const struct pt_shader_facts *facts,
                           struct pt_shader_use use);
/* A line for each statistic that differs; or one that says that none does, or why there are none.
 */
bool pt_lines_add_statistic_changes(pt_strings *lines, const struct pt_shader_facts *before,
                                    const struct pt_shader_facts *after, struct pt_shader_use use,
                                    bool ascii);

/* These are NULL when out of memory. The last two are null where the driver gave nothing. */
json_t *pt_json_lines_of(const char *text);
json_t *pt_json_statistics(const struct pt_shader_facts *facts, struct pt_shader_use use);
json_t *pt_json_listings(const struct pt_shader_facts *facts, struct pt_shader_use use);
#endif
