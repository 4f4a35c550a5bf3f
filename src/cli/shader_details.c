#include "cli/shader_details.h"

#include "cli/replacements.h"
#include "model/text.h"
#include "report/json_values.h"
#include "shader/glsl.h"

#include <string.h>

static bool list_uses(struct pt_shader_details *details)
{
    const struct pt_stage_request *request = details->request;
    PT_EACH (pipeline, &request->summary->profile->pipelines) {
        if (request->stage && !pt_work_uses(request->stage->work, pipeline))
            continue;
        PT_EACH (shader, &pipeline->shaders)
            if ((!details->only || strcmp(shader->id, details->only) == 0) &&
                !PT_APPEND(&details->uses, (struct pt_shader_use){pipeline->number, shader}))
                return false;
    }
    return true;
}

static bool ask(const struct pt_shader_details *details, struct pt_error *err)
{
    const struct pt_request *asked = details->request->asked;
    pt_strings borrowed = {0}, ids = {0};
    pt_u32s pipelines = {0};
    bool ok = true;
    PT_EACH (use, &details->uses) {
        ok = ok && (!asked->source || PT_APPEND(&borrowed, use->shader->id));
        if ((asked->statistics || asked->assembly) &&
            !(pipelines.count && *PT_LAST(&pipelines) == use->pipeline))
            ok = ok && PT_APPEND(&pipelines, use->pipeline);
    }
    if (borrowed.count)
        qsort(borrowed.items, borrowed.count, sizeof *borrowed.items, pt_compare_strings);
    PT_EACH (id, &borrowed)
        ok = ok && ((id > borrowed.items && strcmp(id[-1], *id) == 0) || PT_APPEND(&ids, *id));
    ok = (ok || PT_FAIL_MEMORY(err)) &&
         pt_session_inspect(details->request->session, &ids, &pipelines, err);
    PT_VEC_FREE(&borrowed);
    PT_VEC_FREE(&ids);
    PT_VEC_FREE(&pipelines);
    return ok;
}

bool pt_shader_details_fetch(struct pt_shader_details *details, struct pt_error *err)
{
    const struct pt_stage_request *request = details->request;
    const char *prefix = request->asked->shader;

    if (prefix && !(details->only =
                        pt_find_shader_id(request->summary->profile, prefix, strlen(prefix), err)))
        return false;
    if (!list_uses(details))
        return PT_FAIL_MEMORY(err);
    if (!details->uses.count)
        return PT_FAIL(err, "the profile lists %s for %s", prefix ? "no such shader" : "no shaders",
                       request->stage ? "that stage" : "its frame");
    return ask(details, err) && pt_stage_command_await(request, PT_TASK_INSPECT, err);
}

static const struct pt_shader_facts *facts_of(const struct pt_shader_details *details)
{
    return pt_session_shader_facts(details->request->session);
}

/* After a failure, *why is clean. */
static bool read_source(const struct pt_shader_details *details, const struct pt_shader *shader,
                        struct pt_shader_text *out, struct pt_error *why)
{
    if (pt_shader_text_to_read(shader, pt_shader_facts_code(facts_of(details), shader->id), out,
                               why))
        return true;
    pt_text_clean(why->message);
    return false;
}

static bool add_source(pt_strings *lines, const struct pt_shader_details *details,
                       const struct pt_shader *shader)
{
    struct pt_shader_text source;
    struct pt_error why;
    if (!read_source(details, shader, &source, &why))
        return pt_strings_add(lines, "No source: %s.", why.message);
    const bool ok =
        pt_strings_add(lines, "// %s",
                       source.is_embedded ? "Source from its SPIR-V" : "GLSL from SPIRV-Cross") &&
        pt_lines_add_text(lines, source.text);
    free(source.text);
    return ok;
}

static void print_line(const char *line, bool ascii)
{
    for (struct pt_character next; *line; line += next.bytes) {
        next = pt_cells_next(line, ascii);
        fwrite(next.code == '?' ? "?" : line, 1, next.code == '?' ? 1 : next.bytes, stdout);
    }
    putchar('\n');
}

/* The headings are comments, so that one shader's source can go straight to a compiler. */
bool pt_shader_details_print(const struct pt_shader_details *details, struct pt_error *err)
{
    const struct pt_request *asked = details->request->asked;
    bool ok = true;
    PT_EACH (use, &details->uses) {
        pt_strings lines = {0};
        bool is_new = true;
        for (const struct pt_shader_use *earlier = details->uses.items; earlier < use; earlier++)
            is_new &= strcmp(earlier->shader->id, use->shader->id) != 0;
        if (!is_new && !asked->statistics && !asked->assembly)
            continue;
        ok = ok &&
             pt_strings_add(&lines, "// Shader %s, %s, in pipeline %u", use->shader->id,
                            use->shader->stage, use->pipeline) &&
             (!asked->source || !is_new || add_source(&lines, details, use->shader)) &&
             (!asked->statistics || pt_lines_add_statistics(&lines, facts_of(details), *use)) &&
             (!asked->assembly || pt_lines_add_listings(&lines, facts_of(details), *use));
        if (use > details->uses.items)
            putchar('\n');
        PT_EACH (line, &lines)
            print_line(*line, details->request->output.report.ascii);
        pt_strings_free(&lines);
    }
    return ok || PT_FAIL_MEMORY(err);
}

static json_t *source_of(const struct pt_shader_details *details, const struct pt_shader *shader)
{
    struct pt_shader_text source = {0};
    struct pt_error why;
    const bool ok = read_source(details, shader, &source, &why);
    json_t *value =
        json_pack("{so so so}", "text", ok ? pt_json_lines_of(source.text) : json_null(), "from",
                  pt_json_text(!ok                  ? ""
                               : source.is_embedded ? "spirv"
                                                    : "spirv-cross"),
                  "absent_because", pt_json_text(ok ? "" : why.message));
    free(source.text);
    return value;
}

static json_t *fields_of(const struct pt_shader_details *details, struct pt_shader_use use)
{
    static const struct pt_request nothing;
    const bool is_chosen =
        details->uses.count && (!details->only || strcmp(use.shader->id, details->only) == 0);
    const struct pt_request *asked = is_chosen ? details->request->asked : &nothing;
    const char *lack =
        asked->statistics || asked->assembly
            ? pt_shader_facts_lack(facts_of(details), use.pipeline, use.shader->stage)
            : NULL;
    return json_pack(
        "{so so so so}", "source", asked->source ? source_of(details, use.shader) : json_null(),
        "statistics", asked->statistics ? pt_json_statistics(facts_of(details), use) : json_null(),
        "assembly", asked->assembly ? pt_json_listings(facts_of(details), use) : json_null(),
        "absent_because", pt_json_text(lack ? lack : ""));
}

json_t *pt_shader_details_add(const struct pt_shader_details *details, json_t *pipelines)
{
    for (size_t i = 0; i < json_array_size(pipelines); i++) {
        const json_t *listed = json_array_get(pipelines, i);
        const uint32_t number = (uint32_t)json_integer_value(json_object_get(listed, "id"));
        const struct pt_pipeline *pipeline =
            pt_profile_pipeline(details->request->summary->profile, number);
        for (size_t j = 0; j < pipeline->shaders.count; j++) {
            const struct pt_shader_use use = {number, &pipeline->shaders.items[j]};
            if (json_object_update_new(json_array_get(json_object_get(listed, "shaders"), j),
                                       fields_of(details, use)) != 0) {
                json_decref(pipelines);
                return NULL;
            }
        }
    }
    return pipelines;
}
