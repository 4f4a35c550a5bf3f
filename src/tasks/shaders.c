/* The task Shaders, which saves SPIR-V from the frame in files. */
#include "tasks/run.h"
#include "tasks/state.h"
#include "tasks/tasks.h"

#include <string.h>
#include <sys/stat.h>

static bool shaders_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    const pt_strings *missing = &session->shaders.missing;
    pt_jobs jobs = {0};
    session->task.product = session->shaders.folder;
    if (operation->steps > 0)
        return missing->count == 0 ||
               PT_FAIL(err, "the frame has no shader %s; it is not the one that was profiled",
                       missing->items[0]);
    if (!PT_APPEND(&jobs, (struct pt_job){.shaders = *missing}))
        return PT_FAIL_MEMORY(err);
    pt_run_start(session, jobs, false);
    return true;
}

static bool holds(const char *path, const pt_bytes *code)
{
    struct pt_error unused;
    struct stat status;
    pt_bytes file = {0};
    bool same = stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
                pt_file_read(path, code->count, &file, &unused) && file.count == code->count &&
                memcmp(file.items, code->items, code->count) == 0;
    PT_VEC_FREE(&file);
    return same;
}

/* A file that differs may be the user's edit of it. */
static bool write_shader(const char *path, const pt_bytes *code, bool replace, struct pt_error *err)
{
    struct pt_draft file = {0};
    bool ok =
        holds(path, code) || (pt_draft_begin(&file, path, replace, err) &&
                              pt_draft_write(&file, code, err) && pt_draft_commit(&file, err));
    pt_draft_drop(&file);
    return ok;
}

static bool take_code(struct pt_session *session, const struct pt_replacement *code,
                      struct pt_error *err)
{
    struct pt_shaders_options *options = &session->shaders;
    PT_EACH (id, &options->missing) {
        if (strcmp(*id, code->id) != 0)
            continue;
        const struct pt_shader *shader = pt_profile_shader(session->journal.profile, *id);
        struct pt_path name = pt_path_of("%s.%s.spv", shader->id, shader->stage);
        free(*id);
        *id = options->missing.items[--options->missing.count];
        if (strchr(name.text, '/')) /* a profile may be from anyone */
            return PT_FAIL(err, "the profile's list of shaders is damaged");
        return write_shader(pt_path_of("%s/%s", options->folder.text, name.text).text, &code->code,
                            options->replace, err) &&
               pt_session_add(session, PT_RECORD(LOG, .log.text = name.text), err);
    }
    return true;
}

static enum pt_taking shaders_take(struct pt_operation *operation, struct pt_record *record,
                                   struct pt_error *err)
{
    if (record->type != PT_RECORD_CODE)
        return PT_PASSED;
    return pt_taken_if(take_code(PT_SESSION_OF(operation, task), &record->as.code, err));
}

const struct pt_operation_ops pt_shaders_task = {.step = shaders_step, .take = shaders_take};
