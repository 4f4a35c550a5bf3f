#include "cli/replacements.h"

#include "config/config.h"
#include "shader/embedded.h"
#include "shader/glsl.h"
#include "store/inputs.h"

#include <string.h>

enum {
    MOST_BYTES = 4 << 20, /* of all the modules, which travel in one message */
    HEADER_BYTES = 20,
    MOST_LISTED = 16,
};

static void list_shader(const struct pt_shader *shader, const struct pt_work *work,
                        struct pt_error *err)
{
    pt_error_append(err, "\n  %s  %-9s %.40s", shader->id, shader->stage,
                    work->labels.count ? PT_LAST(&work->labels)->name : shader->name);
}

/* Counts the shaders with that prefix, up to one more than it lists in *err. */
static size_t search(const struct pt_profile *profile, const char *prefix, size_t length,
                     const char *found[MOST_LISTED], struct pt_error *err)
{
    size_t count = 0;
    PT_EACH (work, &profile->works) {
        PT_EACH (number, &work->pipelines) {
            const struct pt_pipeline *pipeline = pt_profile_pipeline(profile, *number);
            for (size_t i = 0; pipeline && i < pipeline->shaders.count; i++) {
                const struct pt_shader *shader = &pipeline->shaders.items[i];
                bool fresh = strncasecmp(shader->id, prefix, length) == 0;
                for (size_t known = 0; fresh && known < count; known++)
                    fresh = strcmp(found[known], shader->id) != 0;
                if (!fresh)
                    continue;
                if (count == MOST_LISTED) {
                    pt_error_append(err, "\n  and more, which `passtime report --all` lists");
                    return count + 1;
                }
                found[count++] = shader->id;
                list_shader(shader, work, err);
            }
        }
    }
    return count;
}

const char *pt_find_shader_id(const struct pt_profile *profile, const char *prefix, size_t length,
                              struct pt_error *err)
{
    const char *found[MOST_LISTED] = {0};
    pt_error_set(err, "'%.*s' starts the ids of several shaders; give more of one:", (int)length,
                 prefix);
    size_t count = length ? search(profile, prefix, length, found, err) : 0;
    if (count)
        return count == 1 ? found[0] : NULL;
    pt_error_set(err, "no shader of this frame has the id '%.*s'; they are:", (int)length, prefix);
    if (!search(profile, "", 0, found, err))
        pt_error_set(err, "this profile lists no shaders; make a new one with `passtime frame`");
    return NULL;
}

static bool read_module(const char *path, const struct pt_shader *shader, pt_bytes *code,
                        struct pt_error *err)
{
    pt_inputs_add(path, "the new shader");
    if (!pt_file_read(path, MOST_BYTES, code, err))
        return false;
    if (pt_spirv_has_magic(code))
        return (code->count > HEADER_BYTES && code->count % sizeof(uint32_t) == 0) ||
               PT_FAIL(err, "%s is cut off; compile it again", path);
    if (strstr((const char *)code->items, "OpCapability Shader"))
        return PT_FAIL(err, "%s is SPIR-V as text; first assemble it with `spirv-as %s -o new.spv`",
                       path, path);
    pt_bytes text = *code;
    *code = (pt_bytes){0};
    const bool ok = pt_glsl_compile(shader, path, &text, code, err);
    PT_VEC_FREE(&text);
    return ok;
}

bool pt_replacements_add(pt_replacements *list, const char *wanted,
                         const struct pt_profile *profile, struct pt_error *err)
{
    size_t length = strcspn(wanted, "="), bytes = 0;
    const char *id = pt_find_shader_id(profile, wanted, length, err);
    if (!id)
        return false;
    PT_EACH (earlier, list) {
        bytes += earlier->code.count;
        if (strcmp(earlier->id, id) == 0)
            return PT_FAIL(err, "the shader %s is replaced twice", id);
    }
    if (!PT_APPEND(list, (struct pt_replacement){0}))
        return PT_FAIL_MEMORY(err);
    struct pt_replacement *added = PT_LAST(list);
    const char *path;
    added->id = strdup(id);
    return (added->id || PT_FAIL_MEMORY(err)) &&
           pt_config_expand(wanted + length + 1, true, &path, err) &&
           read_module(path, pt_profile_shader(profile, id), &added->code, err) &&
           (bytes + added->code.count <= MOST_BYTES ||
            PT_FAIL(err, "the new shaders pass the limit of %d MiB in all", MOST_BYTES >> 20));
}

void pt_replacements_free(pt_replacements *list)
{
    PT_EACH (replacement, list) {
        free(replacement->id);
        PT_VEC_FREE(&replacement->code);
    }
    PT_VEC_FREE(list);
}
