#include "shader/edit_file.h"

#include "shader/embedded.h"
#include "shader/glsl.h"
#include "store/draft.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool pt_edit_file_path(const char *folder, const struct pt_shader *shader, struct pt_path *out,
                       struct pt_error *err)
{
    const char *extension = pt_glsl_extension(shader->stage);
    if (!*shader->id || shader->id[strspn(shader->id, "0123456789abcdef")])
        return PT_FAIL(err, "the profile's list of shaders is damaged");
    if (!extension)
        return PT_FAIL(err, "GLSL has no stage for the shader %s", shader->id);
    /* An editor takes a leading - or + for an option. */
    *out = pt_path_of("%s%s/%s.%s", *folder == '-' || *folder == '+' ? "./" : "", folder,
                      shader->id, extension);
    return *out->text || PT_FAIL(err, "the path of the profile is too long");
}

bool pt_edit_file_make(const char *path, const struct pt_shader *shader, const pt_bytes *code,
                       struct pt_error *err)
{
    const struct pt_path folder = pt_path_of("%.*s", (int)(pt_path_base(path) - path), path);
    struct pt_shader_text source;
    struct pt_draft file = {0};
    if (access(path, F_OK) == 0)
        return true;
    if (!pt_shader_text_to_edit(shader, code, &source, err))
        return false;
    const pt_bytes text = {(uint8_t *)source.text, strlen(source.text), 0};
    const bool ok = (mkdir(folder.text, 0777) == 0 || errno == EEXIST ||
                     PT_FAIL_ERRNO(err, "cannot make the folder %s", folder.text)) &&
                    pt_draft_begin(&file, path, false, err) && pt_draft_write(&file, &text, err) &&
                    pt_draft_commit(&file, err);
    pt_draft_drop(&file);
    free(source.text);
    return ok;
}

bool pt_edit_file_compile(const char *path, const struct pt_shader *shader, pt_bytes *code,
                          struct pt_error *err)
{
    pt_bytes content = {0};
    const bool ok = pt_file_read(path, PT_MOST_SOURCE_BYTES, &content, err) &&
                    pt_glsl_compile(shader, path, &content, code, err);
    PT_VEC_FREE(&content);
    return ok;
}
